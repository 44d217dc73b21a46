import type { Finding } from '../../core/report.js';
import type { AmiMap } from '../../images/ami-map.js';

export interface MapText {
  readonly text: string;
  /** Where the tool cannot express the pin exactly. */
  readonly findings?: readonly Finding[];
}

/** Prints maps for one tool. It throws rather than print one that would not hold. */
export type MapFormat = (maps: readonly AmiMap[]) => MapText;
