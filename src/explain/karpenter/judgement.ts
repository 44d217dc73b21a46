import type { ImageSource, ValueChange, Verdict } from '../result.js';

/** Parses YAML text into its documents, or gives null if it is not valid. */
export type YamlParser = (text: string) => readonly unknown[] | null;

/** How a node class chooses its image. */
export interface ImageChoice {
  readonly source: ImageSource;
  /** The parameter, alias or name pattern that it follows, if it floats. */
  readonly follows: string | null;
  /** One entry to a term: `alias=al2023@v20260714`, `id=ami-0123456789abcdef0`. */
  readonly terms: readonly string[];
  /** The aliases, ids and names that the terms hold, to compare with a pin. */
  readonly values: readonly string[];
}

/** What a change to Karpenter's objects does to nodes. */
export interface KarpenterJudgement {
  readonly verdict: Extract<Verdict, 'nodes-roll' | 'unknown' | 'nodes-on-next-launch' | 'safe'>;
  readonly reason: string;
  /** The fields that change. Only image terms come with their values. */
  readonly changes: readonly ValueChange[];
  /** Whether nothing that could replace a node changes but the image terms. */
  readonly onlyImage: boolean;
  readonly before: ImageChoice | null;
  readonly after: ImageChoice | null;
}
