import { changeOf } from '../changes.js';
import type { Graph } from '../graph/graph.js';
import { TEMPLATE } from '../graph/types.js';
import type { Resource } from '../model.js';
import { textAt } from '../values.js';
import { type Rule, safe } from './effect.js';

/** A parameter that a launch template reads at each launch, through `resolve:ssm:`. */
export const IMAGE_PARAMETER_RULE: Rule = {
  role: 'launch-settings',
  applies: (parameter, graph) =>
    parameter.type === 'aws_ssm_parameter' && isReadAtLaunch(graph, parameter),
  effects: (parameter) => {
    const keepsValue =
      parameter.action === 'update' &&
      !changeOf(parameter, 'value') &&
      !changeOf(parameter, 'insecure_value');
    return keepsValue
      ? [safe('It keeps its value.')]
      : [
          {
            verdict: 'nodes-on-next-launch',
            reason: 'A launch template reads its image from it at each launch.',
          },
        ];
  },
};

function isReadAtLaunch(graph: Graph, { before }: Resource): boolean {
  return ['name', 'arn'].some(
    (it) => graph.withValue(TEMPLATE, 'image_id', `resolve:ssm:${textAt(before, it)}`).length > 0,
  );
}
