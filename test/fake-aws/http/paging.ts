import { AwsError } from './service';

export interface Page<T> {
  items: T[];
  nextToken: string | undefined;
}

export interface Paging {
  /** No page is longer, whatever the request allows. */
  size?: number;
  /** An empty page, with a token, comes before each full one. */
  emptyPages?: boolean;
}

const encode = (offset: number, full: boolean): string =>
  Buffer.from(`${offset} ${full ? 'full' : 'next'}`).toString('base64');

export function page<T>(
  paging: Paging,
  items: readonly T[],
  token?: string,
  limit?: number | string,
): Page<T> {
  const position = /^(\d+) (full|next)$/.exec(
    Buffer.from(token ?? encode(0, false), 'base64').toString(),
  );
  if (!position) throw new AwsError('InvalidNextToken', 'The token is not valid.');
  const start = Number(position[1]);
  if (paging.emptyPages && position[2] === 'next')
    return { items: [], nextToken: encode(start, true) };
  const end = start + Math.min(Number(limit ?? Infinity), paging.size ?? Infinity);
  return {
    items: items.slice(start, end),
    nextToken: end < items.length ? encode(end, false) : undefined,
  };
}
