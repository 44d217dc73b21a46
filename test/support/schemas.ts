import { readFileSync } from 'node:fs';
import { Ajv, type ValidateFunction } from 'ajv';

const validators = new Map<string, ValidateFunction>();

/** The published schemas leave room for later fields. Here, a field that they lack is a fault. */
function validatorOf(command: string) {
  const text = readFileSync(
    new URL(`../../schemas/${command}.schema.json`, import.meta.url),
    'utf8',
  );
  const closed = JSON.parse(text, (_, value) =>
    value?.type === 'object' && value.properties
      ? { additionalProperties: false, ...value }
      : value,
  );
  return new Ajv({ allowUnionTypes: true, code: { optimize: false } }).compile(closed);
}

/** Returns parsed output. If it is the result of a command, it must fit that command's schema. */
export function checkedOutput<Output>(output: Output): Output {
  const { schemaVersion, command } = Object(output);
  if (schemaVersion === undefined || !command) return output;
  const validate = validators.get(command) ?? validatorOf(command);
  validators.set(command, validate);
  if (validate(output)) return output;
  throw new Error(
    `The output does not fit schemas/${command}.schema.json. If its type changed: npm run generate\n${JSON.stringify(validate.errors?.slice(0, 3), null, 2)}`,
  );
}
