import type { Edition } from '../../images/history/entries.js';
import type { DescribeFinding } from '../../images/history/result.js';
import type { Lookup } from '../../images/lookup.js';
import type { History } from '../support/history.js';

/** The image that was asked about, among the others of its kind. */
export interface Target {
  readonly lookup: Lookup;
  readonly history: History;
  readonly edition: Edition;
  readonly findings?: readonly DescribeFinding[];
  readonly otherVersions?: readonly string[];
}
