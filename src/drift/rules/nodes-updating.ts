import type { Rule } from '../subject.js';

export const nodesUpdating: Rule = ({ update }) =>
  update === null
    ? []
    : [
        {
          kind: 'nodes-updating',
          severity: 'info',
          message: `${update} is under way, so the group is not judged until it ends.`,
        },
      ];
