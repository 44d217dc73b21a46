import { shellCommand } from './shell.js';

type Values = string | readonly string[];

/** The options of a run that decide which lock, data and account a next command works on. */
export interface RunContext {
  readonly lock?: string;
  readonly demo?: boolean;
  readonly profile?: Values;
  readonly roleArn?: Values;
}

const READ_THE_LOCK = ['pin', 'unpin', 'export', 'check', 'update', 'drift', 'explain'];
const OFFLINE = ['unpin', 'export'];

/** A suggested command line, with the flags that make it work on what this run worked on. */
export function followUp(line: string, context: RunContext): string {
  const words = line.match(/(?:'[^']*'|\\.|\S)+/g) ?? [];
  // Flags go at the end, and so to the last command of a pipeline.
  const last = words.slice(words.findLastIndex((word) => word === '|' || word === '&&') + 1);
  const missing = flagsFor(last, context).filter(([flag = '']) => !last.includes(flag));
  return [line, ...missing.map((flag) => shellCommand(...flag))].join(' ');
}

/** A next step's words, and the command that it ends in, if it does. */
export function splitStep(step: string): [words: string, line?: string] {
  const [, words, line] =
    /^(.*?:) ((?:eks-ami|terraform|tofu|aws) (?:(?!\. ).)*[^.])$/.exec(step) ?? [];
  return words && line ? [words, line] : [step];
}

/** A result in which every suggested command is a follow-up of this run. */
export function withFollowUps<Result>(result: Result, context: RunContext): Result {
  const { lock, demo, profile, roleArn } = context;
  if (!(lock || demo || profile || roleArn)) return result;
  return JSON.parse(JSON.stringify(result), (key, value: unknown) => {
    if (typeof value !== 'string') return value;
    if (key === 'command') return followUp(value, context);
    if (key !== 'nextStep') return value;
    const [words, line] = splitStep(value);
    return line === undefined ? value : `${words} ${followUp(line, context)}`;
  });
}

function flagsFor(words: readonly string[], context: RunContext): string[][] {
  const [program, name = ''] = words;
  const profile = single('--profile', context.profile);
  const role = single('--role-arn', context.roleArn);
  // This is suggested when the profile does not exist.
  if (program === 'aws' && name === 'configure') return [];
  // The AWS CLI cannot assume a role by a flag, and the profile alone is another identity.
  if (program === 'aws') return context.roleArn === undefined ? profile : [];
  if (program !== 'eks-ami' || name === '' || words.includes('--help')) return [];
  const asksAws = name === 'explain' ? words.includes('--live') : !OFFLINE.includes(name);
  return [
    ...(READ_THE_LOCK.includes(name) ? single('--lock', context.lock) : []),
    ...(asksAws ? [...profile, ...role] : []),
    ...(context.demo && (asksAws || name !== 'explain') ? [['--demo']] : []),
  ];
}

/** Of several accounts, none is the one that a command is for. */
function single(flag: string, values: Values = []): string[][] {
  const [only, ...others] = [values].flat();
  return only && others.length === 0 && (flag === '--lock' || !only.includes(','))
    ? [[flag, only]]
    : [];
}
