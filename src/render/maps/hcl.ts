import { hclString } from '../../core/hcl.js';

export type Attributes = Readonly<Record<string, string | boolean | null>>;

/** `name = { region = { … } }`, laid out as `terraform fmt` does. */
export function hclMap(
  name: string,
  entries: readonly (readonly [string, Attributes])[],
): string[] {
  const body = entries.flatMap(([key, attributes]) => {
    const width = Math.max(...Object.keys(attributes).map(({ length }) => length));
    const lines = Object.entries(attributes).map(
      ([attribute, value]) =>
        `    ${attribute.padEnd(width)} = ${typeof value === 'string' ? hclString(value) : value}`,
    );
    return [`  ${hclString(key)} = {`, ...lines, '  }'];
  });
  return [`${name} = {`, ...body, '}'];
}
