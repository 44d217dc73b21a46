import type { Command } from 'commander';

export function define(command: Command): void {
  command.action(() => command.error('pin is not built yet.'));
}
