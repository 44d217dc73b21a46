import { Argument, type Command } from 'commander';
import { deliver } from '../support/deliver.js';
import { addExamples } from '../support/help.js';
import { SCRIPTS } from './scripts.js';

export function define(command: Command): void {
  command
    .description('Print a script that completes commands, flags, regions, AMI types and pin names.')
    .addArgument(new Argument('<shell>', 'your shell').choices(Object.keys(SCRIPTS)));
  addExamples(command, [
    ['In ~/.bashrc', 'eval "$(eks-ami completion bash)"'],
    ['In ~/.zshrc, after compinit', 'eval "$(eks-ami completion zsh)"'],
    ['Once, for fish', 'eks-ami completion fish > ~/.config/fish/completions/eks-ami.fish'],
  ]);
  command.action((shell: string) => {
    deliver(SCRIPTS[shell] ?? '');
    process.exitCode = 0;
  });
}
