import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { COMMANDS } from '../../src/cli/commands';
import { createProgram } from '../../src/cli/program';
import { ERROR_KINDS } from '../../src/core/errors';
import { ROOT } from '../support/cli';
import { MANUAL, PAGES } from './manual';

const program = await createProgram(COMMANDS.map(({ name }) => name));
const options = program.commands.flatMap((command) => command.options);

it('documents every flag and format', () => {
  const flags = options.map(({ long }) => long);
  expect(flags.filter((flag) => !new RegExp(`\`[^\`\\n]*${flag}(?![\\w-])`).test(MANUAL))).toEqual(
    [],
  );
  const formats = options.flatMap(({ long, argChoices = [] }) =>
    long === '--output' ? argChoices : [],
  );
  expect(formats.filter((format) => !MANUAL.includes(`\`${format}\``))).toEqual([]);
});

it('has a section for every finding, verdict and cause', () => {
  const allowable = options.flatMap(({ long, argChoices = [] }) =>
    long === '--allow' ? argChoices : [],
  );
  const inSchemas = readdirSync(join(ROOT, 'schemas')).flatMap((name) => {
    const kinds: string[] = [];
    JSON.parse(readFileSync(join(ROOT, 'schemas', name), 'utf8'), (_, value) => {
      if (value?.properties?.severity) kinds.push(...(value.properties.kind.enum ?? []));
      return value;
    });
    return kinds;
  });
  expect(allowable.length).toBeGreaterThan(40);
  const headings = MANUAL.match(/^#{2,4} .*/gm)?.join('\n') ?? '';
  expect(
    [...new Set([...allowable, ...inSchemas])].filter((kind) => !headings.includes(`\`${kind}\``)),
  ).toEqual([]);
});

it('documents every kind of error', () => {
  expect(ERROR_KINDS.filter((kind) => !MANUAL.includes(`\`${kind}\``))).toEqual([]);
});

it('lists every page in the README', () => {
  const [readme, ...pages] = PAGES;
  expect(
    pages.map(({ path }) => path).filter((path) => !readme?.text.includes(`(${path})`)),
  ).toEqual([]);
});

it.each(PAGES)('has no dead link in $path', ({ path, text }) => {
  const anchorsOf = (page: string) =>
    (page.match(/^#+ .*/gm) ?? []).map((line) =>
      line
        .replace(/^#+ /, '')
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const dead = [...text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(
    ([, file, anchor]) => {
      const target = file ? join(ROOT, dirname(path), file) : join(ROOT, path);
      return (
        !existsSync(target) ||
        (anchor !== undefined && !anchorsOf(readFileSync(target, 'utf8')).includes(anchor))
      );
    },
  );
  expect(dead.map(([link]) => link)).toEqual([]);
});
