import {
  type Attributes,
  isAttributes,
  listAt,
  Opaque,
  textAt,
  type Value,
  valueAt,
} from '../terraform/values.js';
import type { Release } from './helm.js';

/** Stands in a text for what CloudFormation fills in, so that the text can still be parsed. */
export const UNRESOLVED = 'resolved-at-deploy';

const MAX_DEPTH = 20;

/** The CDK writes a manifest as JSON text, joined around each value that it does not know. */
export function joinedText(value: Value | undefined, depth: number = 0): Value | undefined {
  if (!isAttributes(value) || value['Fn::Join'] === undefined || depth > MAX_DEPTH) return value;
  const pieces = listAt(value, 'Fn::Join', 1).map((piece) => joinedText(piece, depth + 1));
  if (pieces.length === 0 || pieces.some((piece) => piece instanceof Opaque))
    return new Opaque('unknown');
  return pieces.map(pieceText).join(textAt(value, 'Fn::Join', 0) ?? '');
}

function pieceText(piece: Value | undefined): string {
  if (typeof piece !== 'object') return String(piece);
  return `${UNRESOLVED}:${encodeURIComponent(JSON.stringify(piece))}`;
}

export function cdkRelease(properties: Attributes): Release {
  return {
    name: textAt(properties, 'Release') ?? '',
    chart: {
      chart: valueAt(properties, 'Chart') ?? valueAt(properties, 'ChartAssetURL'),
      repository: valueAt(properties, 'Repository'),
      version: valueAt(properties, 'Version'),
    },
    values: [joinedText(valueAt(properties, 'Values'))],
    settings: [],
  };
}
