import { tool } from '../../test/integration/support/tools';
import type { Command } from '../harness/command';
import { checkAnswers, type Lookups, ownerIn } from './lookups';

const ONE_REGION = `
set -e
newest() {
  "$AWS" ec2 describe-images --region "$1" --owners "$2" --filters "Name=name,Values=$PATTERN" \\
    --query 'sort_by(Images, &CreationDate)[-1].ImageId' --output text
}
by_ssm=$("$AWS" ssm get-parameter --region "$1" --name "$PARAMETER" --query Parameter.Value --output text)
echo "$1 $by_ssm $(newest "$1" "$2") $(newest "$1" amazon)"
`;

/** Eight regions at a time. It is handed the regions and their owners, which eks-ami is not. */
export function awsCliBaseline(lookups: Lookups): Command {
  return {
    program: 'sh',
    args: ['-c', 'echo "$REGIONS" | xargs -P8 -n2 sh -c "$ONE_REGION" sh'],
    env: {
      ...lookups.aws.env,
      AWS: tool('aws'),
      ONE_REGION,
      PARAMETER: lookups.parameter,
      PATTERN: lookups.namePattern,
      REGIONS: lookups.regions.map((region) => `${region} ${ownerIn(lookups, region)}`).join('\n'),
    },
    check(stdout: string): void {
      const lines = stdout
        .trim()
        .split('\n')
        .map((line) => line.split(' '));
      checkAnswers(lookups, Object.fromEntries(lines.map(([region, ...ids]) => [region, ids])));
    },
  };
}
