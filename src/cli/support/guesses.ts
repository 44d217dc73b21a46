import { own } from '../../core/collections.js';

/** What to type instead of a command that does not exist, or of a flag that another command has. */
const INSTEAD: Readonly<Record<string, string>> = {
  promote: 'To give one pin the release of another: eks-ami update PIN --from OTHER',
  rollback: 'To go back to a release: eks-ami update PIN --to RELEASE',
  upgrade: 'To move the pins: eks-ami update',
  init: 'To pin what a cluster runs now: eks-ami pin --from-cluster CLUSTER',
  list: 'To list the pins: eks-ami export',
  status: 'To check the pins: eks-ami check',
  'update --release': 'Name the release with --to.',
  'update --follow': 'Use --from for this run. To follow for good: eks-ami pin PIN --follow OTHER',
  'pin --to': 'Start a pin with --release. To move one: eks-ami update PIN --to RELEASE',
  'pin --from': 'Use --follow for another pin, or --from-cluster for a cluster.',
};

const REGION_FLAGS = ['-r', '--region', '--all-regions', '--exclude-region'];

/** The next step for the parser's "unknown command" or "unknown option", if it is a known guess. */
export function insteadOf(command: string, problem: string): string | undefined {
  const [, word = ''] = /^unknown (?:command|option) '([^'=]+)/.exec(problem) ?? [];
  if (['check', 'update'].includes(command) && REGION_FLAGS.includes(word))
    return `The lock file names the regions, and ${command} takes all of a pin's.`;
  const key = `${command} ${word}`.trim();
  return own(INSTEAD, key);
}
