import { isRecord } from '../../core/collections.js';
import type { JsonObject } from './recognised.js';

export function isPlan(value: unknown): value is JsonObject {
  if (!isRecord(value)) return false;
  const has = (...keys: string[]): boolean => keys.some((key) => key in value);
  return (
    has('planned_values', 'resource_changes') ||
    (has('format_version') && has('configuration', 'prior_state', 'errored', 'resource_drift'))
  );
}

export function isEvent(value: unknown): value is JsonObject {
  return isRecord(value) && typeof value.type === 'string' && '@message' in value;
}

const START_OF_PLANNING = /^(?:planned_change|change_summary|diagnostic|refresh_|apply_|resource_)/;

/** One list for each run of Terraform that planned or applied. Each run starts with its version. */
export function splitStream(events: readonly JsonObject[]): JsonObject[][] {
  const runs: JsonObject[][] = [];
  for (const event of events) {
    if (event.type === 'version' || runs.length === 0) runs.push([]);
    runs.at(-1)?.push(event);
  }
  const isInit = (run: readonly JsonObject[]): boolean =>
    run.some(({ type }) => type === 'init_output') &&
    !run.some(({ type }) => START_OF_PLANNING.test(String(type)));
  return runs.filter((run) => !isInit(run));
}
