import type { YamlParser } from './judgement.js';

/** Kubernetes itself takes no object past 1.5 MiB. */
const MAX_LENGTH = 2 * 2 ** 20;
const MAX_ALIASES = 1000;

/** Loads the YAML library, which a plan with no manifest never needs. */
export async function loadYamlParser(): Promise<YamlParser> {
  const { parseAllDocuments } = await import('yaml');
  // The failsafe schema keeps scalars as written: `1.30`, and an account id with a leading zero.
  const options = {
    schema: 'failsafe',
    merge: true,
    uniqueKeys: false,
    logLevel: 'silent',
  } as const;
  return (text) => {
    // The library searches the whole document for each alias before it counts any.
    if (text.length > MAX_LENGTH || text.split(/[\s[,{]\*\w/).length > MAX_ALIASES) return null;
    try {
      const documents = [...parseAllDocuments(text, { ...options, prettyErrors: false })];
      if (documents.some(({ errors }) => errors.length > 0)) return null;
      const values = documents.map((document) => document.toJS({ maxAliasCount: MAX_ALIASES }));
      // An alias can make a value hold itself, which JSON refuses.
      return JSON.parse(JSON.stringify(values));
    } catch {
      return null;
    }
  };
}
