import { readFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';

const DECLARATION = /^((?:export )?var [\w$]+ = )(\[[^;]*\]);$/gm;

/**
 * Lets esbuild drop the shapes of the calls that are never made, which are most of the EC2 client.
 * They are plain arrays, but hold computed keys, which esbuild takes for a side effect.
 */
export const shakeSdkSchemas: Plugin = {
  name: 'shake-sdk-schemas',
  setup: (build) =>
    build.onLoad({ filter: /@aws-sdk.client-.*dist-es.schemas.schemas_0\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(DECLARATION, '$1/* @__PURE__ */ (() => $2)();'),
    })),
};
