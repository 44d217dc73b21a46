import type { YamlParser } from './judgement.js';

/** Loads the YAML library, which a plan with no manifest never needs. */
export async function loadYamlParser(): Promise<YamlParser> {
  const { parseYaml } = await import('./parse-yaml.js');
  return parseYaml;
}
