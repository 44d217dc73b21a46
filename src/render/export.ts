import { plural } from '../core/words.js';
import { describeSelection } from '../images/selection.js';
import type { ExportResult } from '../pins/export-result.js';
import { type Block, command, headline, paragraph, section, styled } from './document/blocks.js';
import { imageBlocks } from './images.js';

export function exportView({ pins }: ExportResult): Block[] {
  return [
    headline('good', `${plural(pins.length, 'pin')}.`),
    ...pins.flatMap(({ name, select, images }) => [
      paragraph(styled('strong', name), `: ${describeSelection(select)}`),
      ...imageBlocks(images),
    ]),
    section('For your tool, choose a format:', [command('eks-ami export -o tfvars')]),
  ];
}
