// Loads the bundle's chunks from the bytecode that the build saved. Node's own compile cache needs
// Node 22, and helps only from the second run on, which a CI job never has.
const { existsSync, readFileSync } = require('node:fs');
const { basename, dirname, join } = require('node:path');
const { Script } = require('node:vm');

const cachePathOf = (file) => `${file}.v8-${process.versions.v8}-${process.arch}`;
const wrap = (source) => `(function(exports,require,module,__filename,__dirname){${source}\n})`;

function start(entry) {
  if (!existsSync(cachePathOf(entry))) {
    require('node:module').enableCompileCache?.();
    return require(entry);
  }
  const folder = dirname(entry);
  const modules = new Map();
  function load(id) {
    if (!id.startsWith('./')) return require(id);
    if (!modules.has(id)) {
      const filename = join(folder, id);
      const module = { exports: {} };
      modules.set(id, module);
      // If V8 finds the bytecode unfit, it compiles the source.
      const cachedData = readFileSync(cachePathOf(filename));
      const script = new Script(wrap(readFileSync(filename, 'utf8')), { filename, cachedData });
      script.runInThisContext()(module.exports, load, module, filename, folder);
    }
    return modules.get(id).exports;
  }
  return load(`./${basename(entry)}`);
}

module.exports = { cachePathOf, start, wrap };
