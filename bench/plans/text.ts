import { type Estate, moduleOf, NEW_RELEASE, OLD_RELEASE, times } from './estate';

function group(team: number): string {
  return `  # ${moduleOf(team)}.aws_eks_node_group.this will be updated in-place
  ~ resource "aws_eks_node_group" "this" {
        id              = "shop:t${team}"
      ~ release_version = "${OLD_RELEASE}" -> "${NEW_RELEASE}"
        # (16 unchanged attributes hidden)

        # (1 unchanged block hidden)
    }
`;
}

function role(team: number, index: number): string {
  return `  # ${moduleOf(team)}.aws_iam_role.app[${index}] will be updated in-place
  ~ resource "aws_iam_role" "app" {
        id   = "team-${team}-role-${index}"
      ~ tags = {
          ~ "owner" = "platform" -> "shop"
            "team"  = "t${team}"
        }
        # (11 unchanged attributes hidden)
    }
`;
}

/** What `terraform plan` prints for the estate. Text shows only changes, so every role is retagged. */
export function planText({ teams, others, movedEvery }: Estate): string {
  const blocks = times(teams, (team) => [
    ...(team % movedEvery === 0 ? [group(team)] : []),
    ...times(others, (index) => role(team, index)),
  ]).flat();
  const summary = `Plan: 0 to add, ${blocks.length} to change, 0 to destroy.\n`;
  return ['Terraform will perform the following actions:\n', ...blocks, summary].join('\n');
}
