/** A line of a log, without what the log put before it. */
export interface LogLine {
  /** The unit, job or service that wrote it, where the log says. */
  readonly unit: string | null;
  readonly text: string;
}

const TIME = String.raw`\d\d:\d\d:\d\d(?:[.,]\d{1,9})?`;
const DATE_TIME = String.raw`(?:\d{4}[-/]\d\d[-/]\d\d[T ])?${TIME}(?:Z|[-+]\d\d:?\d\d)?`;
const TOOL = String.raw`(?:terraform|tofu|opentofu)[\w.-]{0,20}`;
const UNIT = String.raw`\[(?<unit>[^\]\n]{1,300})\]`;

/** Each takes one space after it, so that the plan's own indentation is kept. */
const PREFIXES: readonly RegExp[] = [
  // `gh run view --log`: the job, the step and the time.
  String.raw`(?<unit>[^\t]{1,200})\t[^\t]{1,200}\t(?=\d{4}-)`,
  // GitLab follows the time with the number and kind of the stream.
  String.raw`(?:${DATE_TIME}|\[${DATE_TIME}\])(?: \d\d[OE]\+?)?(?: |$)`,
  `(?:STDOUT|STDERR|INFO|ERROR|WARN) +(?:${UNIT} +)?${TOOL}:(?: |$)`,
  `(?:STDOUT|STDERR) +(?:${UNIT}(?: |$))?`,
  String.raw`(?:\[${TOOL}\]:?|${TOOL}:)(?: |$)`,
  String.raw`\[(?:INFO|STDOUT|STDERR|info|stdout|stderr)\]:?(?: |$)`,
  String.raw`\[(?<unit>[\w./][\w./@:\\-]{1,300})\](?::? |:$)`,
  // Docker Compose.
  String.raw`(?<unit>[\w.-]{1,100}[-_]\d{1,3}) {1,100}\|(?: |$)`,
  String.raw`##\[(?:group|endgroup|section|command)\]`,
  ' {0,3}>(?: |$|(?=>))',
].map((source) => new RegExp(`^${source}`));

const MOST_PREFIXES = 8;

/** The GitHub Actions wrapper for Terraform repeats all of the output in these. */
const ECHO = /^(?:::debug::|::set-output |##\[debug\])/;
const OWN_LOG = new RegExp(`^(ERROR|WARN|INFO|DEBUG|TRACE) +(?:${UNIT} +)?`);
const RUNNER_ERROR = /^(?:##\[error\]|::error::)/;

/** Terragrunt's own lines matter only when they list the units or report a failure. */
function fromRunner(line: LogLine): LogLine | null {
  if (ECHO.test(line.text)) return null;
  const own = OWN_LOG.exec(line.text);
  if (!own) return { ...line, text: line.text.replace(RUNNER_ERROR, 'Error: ') };
  const text = `Error: ${line.text.slice(own[0].length)}`;
  return own[1] === 'ERROR' ? { unit: own.groups?.unit ?? line.unit, text } : null;
}

/** Takes off the timestamps, tags and quote marks that are known. Null for a line to drop. */
export function withoutPrefixes(line: string): LogLine | null {
  let unit: string | null = null;
  let text = line;
  for (let count = 0; count < MOST_PREFIXES; count++) {
    // Most lines of a plan are indented, and no prefix is.
    const match = text.startsWith('    ') ? null : firstMatch(text);
    if (!match) break;
    unit = match.groups?.unit ?? unit;
    text = text.slice(match[0].length);
  }
  return fromRunner({ unit, text });
}

function firstMatch(text: string): RegExpExecArray | null {
  for (const prefix of PREFIXES) {
    const match = prefix.exec(text);
    if (match) return match;
  }
  return null;
}
