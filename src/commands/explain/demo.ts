import { assetPath } from '../../io/assets.js';

/** A plan that Terraform made against a stand-in for AWS, and its configuration. */
export function demoInputs(): string[] {
  return [assetPath('demo-plan/plan.json'), assetPath('demo-plan/config')];
}
