import { expect, it } from 'vitest';
import { useFakeAws } from '../support/aws';
import { tempDir } from '../support/cli';

const aws = await useFakeAws();

const SHARED = 'arn:aws:ssm:us-east-1:222233334444:parameter/team/ami';

it("tells a shared parameter from the account's own of that name", async () => {
  const [own, shared] = aws.images().map(({ id }) => id);
  aws.putParameter('/team/ami', `${own}`);
  aws.putParameter('/team/ami', `${shared}`, { account: '222233334444' });
  const cwd = tempDir();
  await aws.run('pin own -r us-east-1 --ssm-parameter /team/ami', { cwd });
  await aws.run(`pin shared -r us-east-1 --ssm-parameter ${SHARED}`, { cwd });

  const { json } = await aws.run('update --dry-run -o json', { cwd });

  expect(json.pins).toMatchObject(
    [own, shared].map((id) => ({ changed: false, images: { 'us-east-1': { id } } })),
  );
});
