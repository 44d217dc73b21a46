import { isRecord } from '../../core/collections.js';
import type { Recognised } from './recognised.js';

/** Says what a text holds, by its content alone. */
export function recognise(name: string, text: string): Recognised[] {
  if (text.trimStart().startsWith('{')) {
    const value: unknown = JSON.parse(text);
    return isRecord(value) && 'planned_values' in value
      ? [{ kind: 'plan-json', name, unit: null, value }]
      : [{ kind: 'json', name, unit: null, value }];
  }
  return /^Plan: |^No changes/m.test(text)
    ? [{ kind: 'plan-text', name, unit: null, lines: text.split(/\r?\n/) }]
    : [{ kind: 'text', name, unit: null, text, original: text }];
}
