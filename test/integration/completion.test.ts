import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { BIN, run, tempDir } from '../support/cli';
import { tool } from './support/tools';

const cwd = tempDir();
symlinkSync(BIN, join(cwd, 'eks-ami'));
writeFileSync(join(cwd, 'plan.json'), '');
const options = { cwd, env: { PATH: `${cwd}:${process.env.PATH}`, TERM: 'xterm' } };

it('completes in bash', async () => {
  const script = `eval "$(eks-ami completion bash)"
    COMP_WORDS=(eks-ami audit -r eu-c); COMP_CWORD=3
    $(complete -p eks-ami | awk '{ print $(NF - 1) }'); echo "\${COMPREPLY[*]}"`;
  expect((await run(tool('bash'), ['-c', script], options)).stdout).toBe(
    'eu-central-1 eu-central-2\n',
  );
});

it('completes in fish, and falls back to files', async () => {
  const script = `eks-ami completion fish | source
    complete -C 'eks-ami resolve -t AL2_A'; complete -C 'eks-ami explain pl'`;
  expect((await run(tool('fish'), ['-c', script], options)).stdout).toBe('AL2_ARM_64\nplan.json\n');
});

it('completes in zsh, at a real prompt', async () => {
  const script = `zmodload zsh/zpty; zpty shell ${tool('zsh')} -f
    zpty -w shell 'autoload -U compinit; compinit -uD; eval "$(eks-ami completion zsh)"; echo READY$?'
    zpty -r shell seen '*READY0*'
    zpty -w shell $'eks-ami resolve --demo -k 1.33 -r eu-no\\t; echo DONE$?'
    zpty -r shell seen '*DONE[0-9]*'; echo $seen`;
  expect((await run(tool('zsh'), ['-fc', script], options)).text).toMatch(/ami-\w+ in eu-north-1/);
});
