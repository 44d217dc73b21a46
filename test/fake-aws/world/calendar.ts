import type { Publisher } from './regions';

export const DAY = 86_400_000;

/** One build of a publisher's images. */
export interface Build {
  /** Days between the start of today and the date in the image's name. */
  age: number;
  /** That date, as `YYYYMMDD`. */
  date: string;
  createdAt: Date;
  /** Rises by one with each build of this publisher. */
  serial: number;
}

export interface Minor {
  version: string;
  /** The ages, in days, between which images were built for it. */
  since: number;
  until: number;
}

// Ages rather than dates, so that no test's outcome changes as time passes.
export const MINORS: readonly Minor[] = [
  { version: '1.29', since: 1060, until: 280 },
  { version: '1.30', since: 945, until: 155 },
  { version: '1.31', since: 820, until: 30 },
  { version: '1.32', since: 720, until: 0 },
  { version: '1.33', since: 585, until: 0 },
  { version: '1.34', since: 465, until: 0 },
  { version: '1.35', since: 340, until: 0 },
  { version: '1.36', since: 200, until: 0 },
  { version: '1.37', since: 85, until: 0 },
];

const every = (days: number, from: number, to: number): number[] =>
  Array.from({ length: Math.floor((to - from) / days) + 1 }, (_, index) => from + index * days);

const AGES: Record<Publisher, number[]> = {
  // Weekly of late; over a longer time, about one week in five has no release.
  amazonLinux: every(7, 3, 1060).filter((_, week) => week < 10 || week % 5 !== 0),
  bottlerocket: every(21, 5, 1060),
  // Windows images are made private after four months.
  windows: every(30, 12, 120),
  ubuntu: every(14, 6, 730),
};

export function buildAt(now: Date, age: number, serial: number): Build {
  const createdAt = new Date(now.getTime() - age * DAY);
  return { age, date: createdAt.toISOString().slice(0, 10).replaceAll('-', ''), createdAt, serial };
}

/** A publisher's builds, newest first. */
export function history(publisher: Publisher, now: Date): Build[] {
  const midnight = new Date(now.getTime() - (now.getTime() % DAY));
  const ages = AGES[publisher];
  return ages.map((age, index) => buildAt(midnight, age, ages.length - index));
}
