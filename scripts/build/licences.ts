import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly license?: string;
}

/** The licence of every package that one of these files belongs to. Equal texts appear once. */
export function licenceNotices(files: readonly string[]): string {
  const folders = files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const packagesByText = new Map<string, string[]>();
  for (const folder of [...new Set(folders)].sort()) {
    const manifest: Manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const text = licenceText(folder, manifest);
    const title = `${manifest.name} ${manifest.version} (${manifest.license ?? 'see below'})`;
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), title]);
  }
  const sections = [...packagesByText].map(([text, titles]) => `${titles.join('\n')}\n\n${text}\n`);
  return ['eks-ami bundles these packages.\n', ...sections].join(`\n${'='.repeat(78)}\n\n`);
}

function licenceText(folder: string, manifest: Manifest): string {
  const texts = readdirSync(folder)
    .filter((name) => /^(licen[cs]e|notice|copying)/i.test(name))
    .sort()
    .map((name) => readFileSync(join(folder, name), 'utf8').trim());
  if (texts.length > 0) return texts.join('\n\n');
  if (manifest.license === undefined) throw new Error(`${manifest.name} states no licence.`);
  return `These packages ship no licence file. Their manifests state ${manifest.license}.`;
}
