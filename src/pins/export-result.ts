import type { Report } from '../core/report.js';
import type { AmiMap } from '../images/ami-map.js';

export interface ExportResult extends Report<'export'> {
  readonly pins: readonly AmiMap[];
}
