import { describe, expect, it } from 'vitest';
import { configOf } from './folder';

const local = async (expression: string) => {
  const { root, problems } = await configOf({ 'main.tf': `locals {\n  it = ${expression}\n}\n` });
  expect(problems).toEqual([]);
  return root.locals.get('it');
};

describe('an expression', () => {
  it.each([
    ['data.aws_ami.node[0].tags["k"]', ['data.aws_ami.node[0].tags["k"]']],
    ['a.b.0.id', ['a.b[0].id']],
    ['a.b[var.key].id', ['a.b', 'var.key']],
    ['a.b[*].id', ['a.b']],
    ['!var.a && var.b > 1 ? (var.c) : try(var.d, var.a)', ['var.a', 'var.b', 'var.c', 'var.d']],
    ['"${var.a} $${var.no} # ${var.b}"', ['var.a', 'var.b']],
    ['"%{ for x in var.list }${x.id}${var.a}%{ endfor }"', ['var.list', 'var.a']],
    ['<<-EOT\n    # ${var.a}\n    var.no\n  EOT', ['var.a']],
    [
      '[for key, group in local.groups : group.id if key != var.skip]',
      ['local.groups', 'var.skip'],
    ],
    ['{ for name in var.names : name => local.a... }', ['var.names', 'local.a']],
    ['{ key = var.a, (var.b) = 1 }', ['var.a', 'var.b']],
    ['provider::aws::arn_parse(var.arn /* var.no */).region', ['var.arn']],
  ])('%s refers to %j', async (expression, references) => {
    const read = await local(expression);
    expect(read?.references).toEqual(references);
    expect(read).not.toHaveProperty('constant');
  });

  it.each([
    ['" a\\n\\"b\\" \\u00e9 $${c} 🙂 "', ' a\n"b" é ${c} 🙂 '],
    ['""', ''],
    ['-2.5e1', -25],
    ['(true)', true],
    ['null', null],
    ['[1, "a", { b = [], "c d" : null }]', [1, 'a', { b: [], 'c d': null }]],
    ['<<-EOT\n    a\n\n      b\\n\n  EOT', 'a\n\n  b\\n\n'],
    ['<<EOT\n  a\nEOT', '  a\n'],
  ])('%s is a constant', async (expression, constant) => {
    expect((await local(expression))?.constant).toEqual(constant);
  });

  it('has members with lines and references of their own', async () => {
    const read = await local('{\n    a = var.a\n    b = {\n      c = var.c\n    }\n  }');
    expect(read?.members?.get('b')?.members?.get('c')).toEqual({
      location: 'main.tf:5',
      references: ['var.c'],
    });
  });
});

const HCL = `# Nodes 🙂
resource "aws_autoscaling_group" "nodes" {
  for_each   = var.groups
  depends_on = [module.vpc, aws_iam_role.node]

  launch_template {
    version = aws_launch_template.nodes.latest_version
  }
  tag { value = var.a }
  tag { value = "b" }

  dynamic "instance_refresh" {
    for_each = local.refresh
    iterator = it
    content {
      strategy = it.value.strategy
      triggers = var.triggers
    }
  }
  dynamic "warm_pool" {
    for_each = []
    content {}
  }

  lifecycle {
    ignore_changes       = [desired_capacity, tag[0].value]
    replace_triggered_by = [terraform_data.roll]
  }
}
`;

const JSON_SYNTAX = JSON.stringify(
  {
    '//': 'A comment',
    resource: {
      aws_autoscaling_group: {
        nodes: {
          for_each: '${var.groups}',
          depends_on: ['module.vpc', 'aws_iam_role.node'],
          launch_template: { version: '${lookup(aws_launch_template.nodes.latest_version, "a")}' },
          tag: [{ value: '${var.a}' }, { value: 'b' }],
          dynamic: {
            instance_refresh: {
              for_each: '${local.refresh}',
              iterator: 'it',
              content: { strategy: '${it.value.strategy}', triggers: '${var.triggers}' },
            },
            warm_pool: { for_each: [], content: {} },
          },
          lifecycle: {
            ignore_changes: ['desired_capacity', 'tag[0].value'],
            replace_triggered_by: ['terraform_data.roll'],
          },
        },
      },
    },
  },
  null,
  2,
);

describe.each<[string, string, string | Buffer, number[]]>([
  ['HCL', 'main.tf', HCL, [2, 4, 7]],
  ['HCL for OpenTofu', 'main.tofu', HCL, [2, 4, 7]],
  [
    'HCL with CRLF and a byte order mark',
    'main.tf',
    `\ufeff${HCL.replaceAll('\n', '\r\n')}`,
    [2, 4, 7],
  ],
  ['UTF-16', 'main.tf', Buffer.from(`\ufeff${HCL}`, 'utf16le'), [2, 4, 7]],
  ['JSON', 'main.tf.json', JSON_SYNTAX, [5, 7, 12]],
])('a resource in %s', (_name, file, content, lines) => {
  const read = async () =>
    (await configOf({ [file]: content })).root.resources.get('aws_autoscaling_group.nodes');

  it('has lines for itself, its depends_on and its arguments', async () => {
    const block = await read();
    const version = block?.arguments.get('launch_template.version');
    expect([block?.location, block?.dependsOnLocation, version?.location]).toEqual(
      lines.map((line) => `${file}:${line}`),
    );
  });

  it('has references through nested, repeated and dynamic blocks', async () => {
    const found = [...((await read())?.arguments ?? [])].map(([name, it]) => [name, it.references]);
    expect(Object.fromEntries(found)).toMatchObject({
      for_each: ['var.groups'],
      'launch_template.version': ['aws_launch_template.nodes.latest_version'],
      'tag.value': ['var.a'],
      instance_refresh: ['local.refresh'],
      'instance_refresh.strategy': ['local.refresh'],
      'instance_refresh.triggers': ['var.triggers'],
    });
  });

  it('has its meta-arguments, and says which blocks exist', async () => {
    const block = await read();
    expect(block).toMatchObject({
      dependsOn: ['module.vpc', 'aws_iam_role.node'],
      ignoreChanges: ['desired_capacity', 'tag[0].value'],
      replaceTriggeredBy: ['terraform_data.roll'],
    });
    expect(Object.fromEntries(block?.blocks ?? [])).toEqual({
      launch_template: 'present',
      tag: 'present',
      instance_refresh: 'dynamic',
    });
  });
});

it('reads variables, outputs and the regions of AWS providers', async () => {
  const { root } = await configOf({
    'main.tf': `
      provider "aws" {
        alias  = "east"
        region = "us-east-1"
      }
      provider "aws" { region = local.region }
      provider "google" { region = "elsewhere" }
      locals { region = "eu-west-1" }
      variable "token" {
        default   = "a"
        sensitive = true
      }
      output "id" { value = aws_instance.a.id }`,
  });
  expect(root.regions).toEqual(['eu-west-1', 'us-east-1']);
  expect(root.variables.get('token')).toEqual({
    default: 'a',
    sensitive: true,
    location: 'main.tf:9',
  });
  expect(root.outputs.get('id')?.references).toEqual(['aws_instance.a.id']);
});

it("takes no other provider's region for that of the default provider", async () => {
  const main =
    'provider "aws" { region = var.region }\nprovider "aws" {\nalias = "cdn"\nregion = "us-east-1"\n}';
  expect((await configOf({ 'main.tf': main })).root.regions).toEqual([]);
});
