import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/cli';

const docs = readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' });

export const PAGES = [
  'README.md',
  ...docs.filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`),
].map((path) => ({
  path,
  text: readFileSync(join(ROOT, path), 'utf8'),
}));

export const MANUAL = PAGES.map(({ text }) => text).join('\n');

/** The arguments of each `eks-ami` command in some shell text, up to a pipe or a redirection. */
export function commandsIn(shell: string): string[][] {
  const calls = shell
    .replace(/\\\n\s*/g, '')
    .matchAll(
      /(?:^\s*(?:- )?(?:run: )?|[|(] ?|&& |npx (?:--no )?)eks-ami ((?:'[^']*'|"[^"]*"|[^|><#)&;\n"'])*)/gm,
    );
  return [...calls].map(([, args = '']) =>
    (args.replace(/ 2$/, '').match(/'[^']*'|"[^"]*"|\S+/g) ?? []).map((word) =>
      word.replace(/^(['"])(.*)\1$/, '$2'),
    ),
  );
}

export function commandsOfPage(text: string): string[][] {
  return [...text.matchAll(/^ *```(?:sh|yaml)\n(.*?)^ *```/gms)].flatMap(([, shell = '']) =>
    commandsIn(shell),
  );
}
