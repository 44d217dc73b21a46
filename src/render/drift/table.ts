import { daysSince } from '../../core/time.js';
import { plural } from '../../core/words.js';
import type { DriftGroup, FleetImage, UnknownColumn, Variant } from '../../drift/result.js';
import { type Block, type Line, styled, textOf } from '../document/blocks.js';

const HEAD: readonly string[] = [
  'Group',
  'Pinned',
  'Configured',
  'Recommended',
  'Running',
  'Nodes',
  'Age',
];
const WIDTH = 80;
const GAP = 2;
const NONE: Line = styled('dim', '-');
const UNKNOWN: Line = styled('warning', 'unknown');

interface GroupTable {
  readonly blocks: Block[];
  /** The groups whose names are too long for it. */
  readonly unfitting: DriftGroup[];
}

type AgeOf = (createdAt: string) => string;

/** A table of 80 columns. Ages are abbreviated where that makes room for another group. */
export function groupTable(groups: readonly DriftGroup[], now: Date): GroupTable {
  const spelled = tableOf(groups, (createdAt) => plural(daysSince(createdAt, now), 'day'));
  if (spelled.unfitting.length === 0) return spelled;
  const short = tableOf(groups, (createdAt) => `${daysSince(createdAt, now)}d`);
  return short.unfitting.length < spelled.unfitting.length ? short : spelled;
}

function tableOf(groups: readonly DriftGroup[], ageOf: AgeOf): GroupTable {
  const rows = new Map(groups.map((group) => [group, rowsOf(group, ageOf)]));
  const cells = [HEAD, ...[...rows.values()].flat()];
  const room = HEAD.slice(1).reduce(
    (left, _, at) => left - GAP - Math.max(...cells.map((row) => textOf(row[at + 1] ?? '').length)),
    WIDTH,
  );
  const fitting = groups.filter(({ name }) => name.length <= room);
  const body = fitting.flatMap((group) => rows.get(group) ?? []);
  return {
    blocks: body.length > 0 ? [{ type: 'table', head: HEAD, rows: body }] : [],
    unfitting: groups.filter(({ name }) => name.length > room),
  };
}

function isUnknown({ unknown }: DriftGroup, column: UnknownColumn['column']): boolean {
  return unknown.some((entry) => entry.column === column);
}

function rowsOf(group: DriftGroup, ageOf: AgeOf): Line[][] {
  return group.variants.flatMap((variant, index) => {
    const running = variant.running.map((image): Line[] => [
      labelOf(image),
      String(image.count),
      image.createdAt === null ? NONE : ageOf(image.createdAt),
    ]);
    const [first = [NONE, '0', NONE], ...rest] = running;
    const kind = styled(
      'dim',
      `  ${(variant.configured ?? variant.running[0])?.architecture ?? ''}`,
    );
    return [
      [index === 0 ? group.name : kind, ...expectedOf(group, variant), ...first],
      ...rest.map((cells) => ['', '', '', '', ...cells]),
    ];
  });
}

function expectedOf(group: DriftGroup, variant: Variant): Line[] {
  const { pinned, fittingPins, recommended } = variant;
  const noPin = fittingPins.length > 1 ? styled('warning', 'ambiguous') : NONE;
  const unrecommended = isUnknown(group, 'recommended') ? UNKNOWN : NONE;
  return [
    pinned ? labelOf(pinned) : noPin,
    configuredOf(group, variant),
    recommended ? labelOf(recommended) : unrecommended,
  ];
}

function configuredOf({ kind }: DriftGroup, { configured }: Variant): Line {
  if (kind === 'karpenter') return styled('dim', 'Karpenter');
  if (kind === 'auto-mode') return styled('dim', 'Auto Mode');
  return configured ? labelOf(configured) : UNKNOWN;
}

/** A release, or else the end of the id, which is enough to tell a group's images apart. */
function labelOf({ id, release }: Pick<FleetImage, 'id' | 'release'>): string {
  return release ?? `ami-…${id.slice(-4)}`;
}
