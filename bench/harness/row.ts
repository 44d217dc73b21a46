export type Target = { atMost: number } | { atLeast: number };

/** One line of the table. */
export interface Row {
  name: string;
  value: number;
  /** `×` for a ratio. */
  unit: '×' | 'MB' | 's' | '';
  target?: Target;
  /** The figures that the value comes from. */
  detail?: string;
}

export function meetsTarget({ value, target }: Row): boolean {
  if (!target) return true;
  return 'atMost' in target ? value <= target.atMost : value >= target.atLeast;
}

/** One time over another. */
export function ratio(
  name: string,
  over: { seconds: number },
  under: { seconds: number },
  target?: Target,
): Row {
  const detail = `${over.seconds.toFixed(3)} s / ${under.seconds.toFixed(3)} s`;
  return { name, value: over.seconds / under.seconds, unit: '×', target, detail };
}
