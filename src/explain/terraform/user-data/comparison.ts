/** What comparing old and new user data shows. Only `diff` holds any of their content. */
export type UserDataComparison =
  | {
      readonly outcome: 'same';
      readonly evidence: readonly string[];
    }
  | {
      readonly outcome: 'differs';
      /** Which parts differ, a sentence to an entry. */
      readonly evidence: readonly string[];
      /** A bounded unified diff, which is secret. Empty if the old content is not known. */
      readonly diff: () => readonly string[];
    }
  | {
      readonly outcome: 'cannot-tell';
      /** Why not. */
      readonly evidence: readonly string[];
    };
