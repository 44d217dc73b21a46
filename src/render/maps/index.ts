import type { MapFormat } from './format.js';
import { id } from './id.js';
import { tfVar, tfvars, tfvarsJson } from './terraform-variables.js';

export const MAP_FORMATS: Readonly<Record<string, MapFormat>> = {
  id,
  'tfvars-json': tfvarsJson,
  tfvars,
  'tf-var': tfVar,
};
