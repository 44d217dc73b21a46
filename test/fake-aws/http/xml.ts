const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const escapeXml = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);

/** Keys become elements, and so do the entries of a list. `null` and `undefined` are left out. */
export function toXml(value: unknown, entry: 'item' | 'member'): string {
  if (typeof value === 'string') return escapeXml(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value))
    return value.map((each) => `<${entry}>${toXml(each, entry)}</${entry}>`).join('');
  let xml = '';
  for (const [key, member] of Object.entries(value)) {
    if (member !== undefined && member !== null) xml += `<${key}>${toXml(member, entry)}</${key}>`;
  }
  return xml;
}
