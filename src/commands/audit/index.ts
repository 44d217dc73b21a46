import { judge } from '../../audit/judge.js';
import { isEmpty, type Probe } from '../../audit/probe.js';
import type { AuditResult } from '../../audit/result.js';
import { EksAmiError } from '../../core/errors.js';
import { report } from '../../core/report.js';
import type { AwsOptions, RegionOptions } from '../support/options.js';
import { chooseRegions, type Scope } from '../support/scope.js';
import { askRegions, type Survey } from '../support/survey.js';
import { withCloud } from '../support/with-cloud.js';
import { type CustomSource, probeCustom, probeLookups } from './probes.js';
import { type EksSubjects, lookupsOf, parseSubjects, type SubjectOptions } from './subjects.js';

export interface AuditOptions extends AwsOptions, RegionOptions, SubjectOptions {
  /** Also search with no owner, to report strangers' images that fit the name. */
  readonly lookalikes?: boolean;
}

/**
 * A region's deadline runs while its replies wait to be parsed. So a large audit takes a few regions
 * at a time, which also bounds its memory.
 */
const LOOKUPS_AT_ONCE = 2400;

/** Asks each region by SSM, by owner id and by owner alias, and explains each disagreement. */
export async function audit(options: AuditOptions = {}): Promise<AuditResult> {
  const subjects = parseSubjects(options);
  return withCloud(options, async (cloud) =>
    auditScope(await chooseRegions(cloud, options), subjects, options.lookalikes),
  );
}

/** The audit itself, for a command that has AWS open already. */
export async function auditScope(
  scope: Scope,
  subjects: EksSubjects | CustomSource,
  lookalikes?: boolean,
): Promise<AuditResult> {
  const { cloud } = scope;
  const eks = 'types' in subjects;
  const survey = eks
    ? await surveyEks(scope, subjects, lookalikes)
    : await askRegions(scope, (region) => probeCustom(cloud, region, { ...subjects, lookalikes }));
  const probes = [...survey.answers.values()].flat();
  const { results, findings } = judge(
    eks && subjects.onlyPublished ? publishedSomewhere(probes) : probes,
    cloud.now,
  );
  return {
    ...report('audit', cloud.source, {
      findings,
      errors: survey.errors,
      skipped: survey.skipped,
    }),
    customSource: eks ? null : (subjects.ssmParameter ?? subjects.name ?? null),
    results,
  };
}

async function surveyEks(
  regions: Scope,
  subjects: EksSubjects,
  lookalikes: boolean | undefined,
): Promise<Survey<Probe[]>> {
  const { scope, lookups } = await lookupsOf(regions, subjects);
  const extras = { owner: subjects.owner, lookalikes };
  const atOnce = Math.ceil(LOOKUPS_AT_ONCE / Math.max(1, lookups.length));
  return askRegions(scope, (region) => probeLookups(scope.cloud, region, lookups, extras), atOnce);
}

function publishedSomewhere(probes: readonly Probe[]): Probe[] {
  const published = new Set(probes.filter((probe) => !isEmpty(probe)).map(({ lookup }) => lookup));
  if (published.size > 0) return probes.filter(({ lookup }) => published.has(lookup));
  throw new EksAmiError(
    'not-found',
    'None of these types and versions is published in the regions that answered.',
    {
      nextStep: 'Check the version and the type, or try -k all -t all.',
    },
  );
}
