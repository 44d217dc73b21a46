import type { Finding, Report, Severity } from '../core/report.js';
import type { Image } from '../images/image.js';

export const AUDIT_SEVERITIES = {
  'alias-missing': 'error',
  'alias-other-owner': 'error',
  'owner-id-empty': 'error',
  'ssm-image-invisible': 'error',
  'ssm-missing': 'error',
  'not-published': 'error',
  'image-not-allowed': 'error',
  'newer-than-recommended': 'warning',
  'region-behind': 'warning',
  'image-deprecated': 'warning',
  'owner-unexpected': 'warning',
  lookalike: 'warning',
  'owner-differs': 'info',
} as const satisfies Record<string, Severity>;

export type AuditKind = keyof typeof AUDIT_SEVERITIES;

export interface AuditFinding extends Finding<AuditKind> {
  /** Left out for a custom source, and where the finding holds for several. */
  readonly kubernetesVersion?: string;
  readonly amiType?: string;
}

/** What each way of asking returns for one kind of image in one region. */
export interface AuditEntry {
  readonly region: string;
  /** Null for a custom source. */
  readonly kubernetesVersion: string | null;
  readonly amiType: string | null;
  readonly bySsm: Image | null;
  readonly byOwnerId: Image | null;
  readonly byOwnerAlias: Image | null;
  /** The kinds of finding that apply to it. */
  readonly kinds: readonly AuditKind[];
}

export interface AuditResult extends Report<'audit', AuditFinding> {
  /** The parameter or the name pattern, where a custom source was audited. */
  readonly customSource: string | null;
  readonly results: readonly AuditEntry[];
}
