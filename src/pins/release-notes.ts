import type { FamilyName } from '../images/families/family.js';
import { lookupOf } from '../images/lookup.js';
import type { Selection } from '../images/selection.js';
import type { Component } from './result.js';

const amazonLinux = (release: string): string =>
  `https://github.com/awslabs/amazon-eks-ami/releases/tag/${release}`;

const NOTES: Readonly<Record<FamilyName, (release: string) => string>> = {
  al2023: amazonLinux,
  al2: amazonLinux,
  bottlerocket: (release) =>
    `https://github.com/bottlerocket-os/bottlerocket/releases/tag/${release}`,
  windows: () => 'https://docs.aws.amazon.com/eks/latest/userguide/eks-ami-versions-windows.html',
  ubuntu: () => 'https://cloud-images.ubuntu.com/docs/aws/eks/',
};

export function notesUrlOf(select: Selection, release: string | null): string | null {
  const family = lookupOf(select).series?.type.family.name;
  return family && release !== null ? NOTES[family](release) : null;
}

/** Amazon Linux images describe themselves as `(k8s: 1.35.6, containerd: 2.1.*)`. */
const STATED: Readonly<Record<string, RegExp>> = {
  kubelet: /\bk8s: (\d[\w.*+-]*)/,
  containerd: /\bcontainerd: (\d[\w.*+-]*)/,
};

/** The versions that two images state in their descriptions. */
export function componentsOf(before: string | null, after: string | null): Component[] {
  return Object.entries(STATED).flatMap(([name, pattern]) => {
    const [from = null, to = null] = [before, after].map((text) => pattern.exec(text ?? '')?.[1]);
    return from === null && to === null ? [] : { name, from, to };
  });
}
