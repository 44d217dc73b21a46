import type { Command } from 'commander';

export function define(command: Command): void {
  command.action(() => command.error('export is not built yet.'));
}
