const ESC = '\x1b';
const BEL = '\x07';

/** Colours and cursor movements, links and titles, and the reset that `tput` adds. */
const ESCAPE_SEQUENCE = new RegExp(
  String.raw`${ESC}(?:\[[\d;?]{0,40}[A-Za-z]|\][^${BEL}${ESC}\n]{0,2000}(?:${BEL}|${ESC}\\)|\(B)`,
  'g',
);

/** What logs, editors and web pages make of the escape byte. It may also be dropped. */
const SPELLING = String.raw`\\u001[bB]|\\x1[bB]|\\033|\\e|\^\[|&#27;|#x1[bB]|#033|<0x1b>|ESC|[?←␛\ufffd]|`;

/** Colours as Terraform and the CDK use them. A script in a heredoc may spell out others. */
const TOOL_COLOUR = new RegExp(
  String.raw`(${SPELLING})\[(?:1m  # |3[123]m(?:[-+~│]\1\[0m|\[[-+~]\])|1mPlan:|32mNo changes\.|0m\1\[1m\1\[31mError)`,
);

/** The text without colour codes, whether they are intact or mangled. */
export function withoutColours(text: string): string {
  if (text.includes(ESC)) return text.replace(ESCAPE_SEQUENCE, '');
  const spelling = /\[(?:0|39)m/.test(text) ? TOOL_COLOUR.exec(text)?.[1] : undefined;
  if (spelling === undefined) return text;
  const literal = spelling.replace(/[\\^[?]/g, '\\$&');
  return text.replace(new RegExp(String.raw`${literal}\[[\d;]{1,20}[mK]`, 'g'), '');
}
