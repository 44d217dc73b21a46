const ATTRIBUTE = /^[-+~! ]{0,500}(?:\w+|"[^"]*") +=(?: |$)/;
const OWN_LINE =
  /^(?: {2}|\s*$| ?(?:[-+~!] |# (?!forces|f?o?r?c?e?$)|[-+]\/[-+] |[}\]]|Plan: |\.{3}))/;
const CONTINUATION = /^ ?(?:->|-$|#(?: f|$| $))/;

const PHRASES = ['(known after apply)', '(sensitive value)', '#forces replacement', '->null'];
const squeezed = (text: string): string => text.replaceAll(' ', '');
const UNFINISHED_ENDS = PHRASES.map(squeezed).flatMap((phrase) =>
  Array.from({ length: phrase.length - 1 }, (_, index) => phrase.slice(0, index + 1)),
);
const LONGEST_END = 30;

/** An attribute's line, as far as it has been put together. */
class Joined {
  readonly parts: string[] = [];
  private quoted = false;
  private escaped = false;
  private end = '';

  add(part: string): void {
    this.parts.push(part);
    this.end = squeezed(this.end + part.slice(-LONGEST_END)).slice(-LONGEST_END);
    for (const character of part) {
      if (!this.escaped && character === '"') this.quoted = !this.quoted;
      this.escaped = !this.escaped && character === '\\';
    }
  }

  goesOnWith(line: string): boolean {
    if (OWN_LINE.test(line) || ATTRIBUTE.test(line)) return false;
    const unfinished = ['=', ...UNFINISHED_ENDS].some((end) => this.end.endsWith(end));
    const opens = this.end.endsWith('jsonencode(');
    return this.quoted || (unfinished && !opens) || CONTINUATION.test(line);
  }
}

/** Joins the long attribute lines that a terminal or a mail program has wrapped. */
export function rejoin(lines: readonly string[]): string[] {
  const result: string[] = [];
  for (let at = 0; at < lines.length; ) {
    const line = lines[at++] ?? '';
    if (OWN_LINE.test(lines[at] ?? '') || !ATTRIBUTE.test(line)) {
      result.push(line);
      continue;
    }
    const joined = new Joined();
    joined.add(line);
    while (joined.goesOnWith(lines[at] ?? '')) joined.add(lines[at++] ?? '');
    result.push(joined.parts.join(''));
  }
  return result;
}
