import type {
  Block,
  ConfigModule,
  Expression as Written,
  ModuleCall as WrittenCall,
} from './config/types.js';
import {
  addArgument,
  type BlockConfig,
  type Expression,
  type ModuleCall,
  type ModuleConfig,
} from './configuration.js';

/**
 * Adds what only the configuration folder has: locals, dynamic blocks and locations. The plan's own
 * account of an argument stands, because the folder may have been edited since.
 */
export function withFolder(planned: ModuleConfig | undefined, folder: ConfigModule): ModuleConfig {
  const overlay = <Item, Own>(
    own: ReadonlyMap<string, Item> | undefined,
    written: ReadonlyMap<string, Own>,
    join: (written: Own, own: Item | undefined) => Item,
  ): Map<string, Item> =>
    new Map([
      ...(own ?? []),
      ...[...written].map(([name, item]): [string, Item] => [name, join(item, own?.get(name))]),
    ]);
  return {
    resources: overlay(planned?.resources, folder.resources, blockOf),
    calls: overlay(planned?.calls, folder.calls, callOf),
    locals: overlay(planned?.locals, folder.locals, expressionOf),
    outputs: overlay(
      planned?.outputs,
      folder.outputs,
      (block, own) => own ?? expressionOf(block.attributes.get('value')),
    ),
    variables: overlay(planned?.variables, folder.variables, ({ attributes, location }, own) => ({
      default: attributes.get('default')?.literal,
      sensitive: attributes.get('sensitive')?.literal === true,
      ...own,
      location,
    })),
  };
}

function callOf(call: WrittenCall, own: ModuleCall | undefined): ModuleCall {
  let module: ModuleConfig | undefined;
  return {
    ...blockOf(call.block, own),
    source: own?.source ?? call.source ?? '',
    version: call.version ?? own?.version,
    // A module may be called from many places, so it is joined only where a trace enters it.
    get module(): ModuleConfig | undefined {
      module ??= call.module ? withFolder(own?.module, call.module) : own?.module;
      return module;
    },
  };
}

function blockOf(block: Block, own: BlockConfig | undefined): BlockConfig {
  const written = new Map<string, Expression>();
  collect(block, '', [], written);
  const dependsOn = block.attributes.get('depends_on');
  written.delete('depends_on');
  return {
    arguments: new Map([...written, ...(own?.arguments ?? [])]),
    dependsOn: own?.dependsOn ?? dependsOn?.references ?? [],
    location: block.location,
    dependsOnLocation: dependsOn?.location,
  };
}

/** An argument in a dynamic block is made from whatever the block iterates over. */
function collect(
  block: Block,
  prefix: string,
  iterated: readonly string[],
  into: Map<string, Expression>,
): void {
  for (const [name, { references, literal }] of block.attributes) {
    addArgument(into, prefix + name, {
      references: [...references, ...iterated],
      constant: literal,
    });
  }
  for (const nested of block.blocks) {
    const outer = [...iterated, ...(nested.forEach?.references ?? [])];
    collect(nested, `${prefix}${nested.type}.`, outer, into);
  }
}

function expressionOf(written: Written | undefined): Expression {
  return { references: written?.references ?? [], constant: written?.literal };
}
