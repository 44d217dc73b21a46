import type { Command } from 'commander';

export function define(command: Command): void {
  command.action(() => command.error('unpin is not built yet.'));
}
