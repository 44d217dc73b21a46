import { cdk } from './cdk.js';
import { cloudformation } from './cloudformation.js';
import { eksctl } from './eksctl.js';
import type { MapFormat } from './format.js';
import { id } from './id.js';
import { karpenter } from './karpenter.js';
import { terraformModule } from './terraform-module.js';
import { tfVar, tfvars, tfvarsJson } from './terraform-variables.js';

export const MAP_FORMATS: Readonly<Record<string, MapFormat>> = {
  id,
  'tfvars-json': tfvarsJson,
  tfvars,
  'tf-var': tfVar,
  'terraform-module': terraformModule,
  cloudformation,
  cdk,
  karpenter,
  eksctl,
};
