import { AwsError, type Input } from '../http/service';

export interface Filter {
  Name: string;
  Value?: string[];
}

type Value = string | boolean | null | undefined;

/** How to read each filter's field from an item. `tags` serves `tag:KEY` and `tag-key`. */
export interface Fields<T> {
  fields: Record<string, (item: T) => Value | Value[]>;
  tags?: (item: T) => Record<string, string> | undefined;
}

const WILDCARDS: Record<string, string> = { '*': '.*', '?': '.' };

function wildcards(patterns: readonly string[]): RegExp {
  const sources = patterns.map((pattern) =>
    pattern.replace(
      /\\.|\W/gs,
      (token) => WILDCARDS[token] ?? token.slice(-1).replace(/\W/, '\\$&'),
    ),
  );
  return new RegExp(`^(?:${sources.join('|')})$`, 's');
}

function checkLimits(filters: readonly Filter[]): void {
  const values = filters.flatMap((filter) => filter.Value ?? []);
  if (filters.length > 50 || values.length > 200) {
    throw new AwsError(
      'FilterLimitExceeded',
      'The maximum number of filter values specified on a single call is 200',
    );
  }
  if (values.some((value) => value.length > 255)) {
    throw new AwsError(
      'FilterLimitExceeded',
      'The maximum length for a filter value is 255 characters',
    );
  }
}

function reader<T>(name: string, { fields, tags }: Fields<T>): (item: T) => Value | Value[] {
  if (tags && name === 'tag-key') return (item) => Object.keys(tags(item) ?? {});
  if (tags && name.startsWith('tag:')) return (item) => tags(item)?.[name.slice(4)];
  const read = fields[name];
  if (!read) throw new AwsError('InvalidParameterValue', `The filter '${name}' is invalid`);
  return read;
}

/** EC2's `Filter.N`: all filters must match, each by any of its values. */
export function ec2Filter<T>(input: Input, fields: Fields<T>): (item: T) => boolean {
  const filters: Filter[] = input.Filter ?? [];
  checkLimits(filters);
  const tests = filters.map(({ Name, Value = [] }) => {
    const [read, pattern] = [reader(Name, fields), wildcards(Value)];
    const accepts = (value: Value): boolean =>
      value !== undefined && value !== null && pattern.test(String(value));
    return (item: T): boolean => {
      const value = read(item);
      return Array.isArray(value) ? value.some(accepts) : accepts(value);
    };
  });
  return (item) => tests.every((test) => test(item));
}
