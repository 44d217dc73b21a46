import type { FamilyName } from './families/family.js';

const AMAZON_LINUX: Readonly<Record<string, string>> = {
  v20220513: 'recalled',
  v20221027: 'recalled',
  v20230211: 'recalled',
  v20231220: 'rolled back',
  v20260128: 'abandoned',
  v20260311: 'abandoned',
};

/**
 * Releases that their publisher took back, from the changelog and issues of awslabs/amazon-eks-ami
 * and bottlerocket-os/bottlerocket. SSM has lagged a recall, and later releases hide that it was
 * one. No live source lists them, so a newer recall needs `--skip`.
 */
const RECALLS: Readonly<Partial<Record<FamilyName, Readonly<Record<string, string>>>>> = {
  al2023: AMAZON_LINUX,
  al2: AMAZON_LINUX,
  bottlerocket: { 'v1.13.0': 'withheld', 'v1.26.0': 'rolled back' },
};

/** What became of a release, such as `recalled`, or null if it is not known to have been taken back. */
export function recallOf(family: FamilyName, release: string): string | null {
  return RECALLS[family]?.[release] ?? null;
}
