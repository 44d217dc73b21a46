import { applyEdits, type FormattingOptions, type JSONPath, modify } from 'jsonc-parser';
import { fieldsOf, own } from '../../core/collections.js';
import { stableJson } from '../../core/json.js';
import type { Pin } from '../pin.js';
import { LOCKFILE_VERSION } from './schema.js';

export const EMPTY_LOCK: string = stableJson({ lockfileVersion: LOCKFILE_VERSION, pins: {} });

const SELECT_FIELDS: readonly string[] = [
  'kubernetesVersion',
  'amiType',
  'ssmParameter',
  'name',
  'owner',
];

/**
 * The text of a valid lock with some pins replaced; `undefined` removes one. The rest of the text
 * stays as it is, and a replaced pin keeps the fields that this version does not know.
 */
export function editLock(
  text: string,
  pins: ReadonlyMap<string, Pin | undefined>,
  demo: boolean,
): string {
  const formattingOptions = formattingOf(text);
  const set = (document: string, field: JSONPath, value: unknown): string => {
    const sorted = value === undefined ? undefined : JSON.parse(stableJson(value));
    const getInsertionIndex = (keys: string[]): number =>
      keys.filter((key) => key < String(field.at(-1))).length;
    return applyEdits(
      document,
      modify(document, field, sorted, { formattingOptions, getInsertionIndex }),
    );
  };
  const lock = fieldsOf(JSON.parse(text));
  let edited = text;
  for (const [name, pin] of pins)
    edited = set(
      edited,
      ['pins', name],
      pin && entryOf(pin, fieldsOf(own(fieldsOf(lock.pins), name))),
    );
  const marked = demo && Object.keys(JSON.parse(edited).pins).length > 0;
  return marked === (lock.demo === true) ? edited : set(edited, ['demo'], marked || undefined);
}

function entryOf(pin: Pin, old: Record<string, unknown>): Record<string, unknown> {
  const extras = Object.entries(fieldsOf(old.select)).filter(
    ([key]) => !SELECT_FIELDS.includes(key),
  );
  const images = Object.entries(pin.images).map(([region, image]) => [
    region,
    { ...fieldsOf(fieldsOf(old.images)[region]), ...image },
  ]);
  return {
    ...old,
    select: { ...Object.fromEntries(extras), ...pin.select },
    policy: { ...fieldsOf(old.policy), ...pin.policy },
    release: pin.release,
    images: Object.fromEntries(images),
    clusters: pin.clusters.length > 0 ? pin.clusters : undefined,
    groups: pin.groups.length > 0 ? pin.groups : undefined,
  };
}

function formattingOf(text: string): FormattingOptions {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const insertSpaces = !indent.includes('\t');
  return {
    insertSpaces,
    tabSize: insertSpaces ? indent.length : 4,
    eol: text.includes('\r\n') ? '\r\n' : '\n',
  };
}
