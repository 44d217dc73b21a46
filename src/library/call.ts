import { IncompleteError } from '../core/errors.js';
import type { Report } from '../core/report.js';
import { checkOptions, FLAG, type Rules } from './options.js';
import type { Call, PartialOptions } from './signature.js';

/** A caller has no exit code to warn it, so a result with gaps is refused unless it was asked for. */
export function callOf<Options, Result extends Report>(
  name: string,
  command: (options: Options) => Promise<Result>,
  rules: Rules<NoInfer<Options>>,
): Call<Options, Result> {
  return async (...[given = {}]) => {
    checkOptions(name, { ...rules, allowPartial: FLAG }, given);
    const options = given as Options & PartialOptions;
    const result = await command(options);
    const [first] = result.errors;
    if (!first || options.allowPartial) return result;
    throw new IncompleteError(`${name}() has no whole answer. ${first.message}`, {
      nextStep: `${first.nextStep} For the rest of the result, pass allowPartial: true.`,
      failures: result.errors,
      skipped: result.skipped,
    });
  };
}
