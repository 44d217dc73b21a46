export { EksAmiError, IncompleteError } from './core/errors.js';
export { exitCodeOf } from './core/gate.js';
