import { parseHeader, parseOpener } from './header.js';
import { indentOf, landmarkOf } from './landmarks.js';
import type { Heredoc } from './tree.js';

const END = /^EOT(?=$|,| +(?:->|#))/;

/** From the column of `EOT`, a line's symbol stands 2 to the right and its text 4. */
const SYMBOL_OFFSET = 2;
const TEXT_OFFSET = 4;

/** Gathers the lines of a multi-line string, which may look like any other part of a plan. */
export class HeredocReader {
  private readonly lines: string[] = [];
  private leastIndent = Number.POSITIVE_INFINITY;
  private readonly term: Heredoc;
  private readonly column: number;

  /** `column` is where the attribute's name starts. */
  constructor(term: Heredoc, column: number) {
    this.term = term;
    this.column = column;
  }

  /** Whether the heredoc was cut short, and the plan goes on with this line. */
  isInterruptedBy(line: string): boolean {
    if (indentOf(line) >= this.column + SYMBOL_OFFSET) return false;
    const text = line.trim();
    return Boolean(parseHeader(text) ?? parseOpener(text)?.action ?? landmarkOf(text));
  }

  /** Takes a line. For the last one, returns what follows `EOT`. */
  read(line: string): string | null {
    const text = line.trim();
    const indent = indentOf(line);
    if (END.test(text) && (indent <= this.column || indent < this.leastIndent)) {
      this.finish(indent);
      return text.slice('EOT'.length);
    }
    this.lines.push(line);
    if (text !== '') this.leastIndent = Math.min(this.leastIndent, indent);
    return null;
  }

  private finish(column: number): void {
    const exact = this.leastIndent >= column + SYMBOL_OFFSET;
    const without = (symbol: string): string =>
      this.lines
        .filter((line) => (exact ? line[column + SYMBOL_OFFSET] : line.trim()[0]) !== symbol)
        .map((line) => (exact ? line.slice(column + TEXT_OFFSET) : line.trim()))
        .join('\n');
    Object.assign(this.term, { before: without('+'), after: without('-'), exact });
  }
}
