import type { Command } from 'commander';

export function define(command: Command): void {
  command.action(() => command.error('update is not built yet.'));
}
