import type { LogLine } from './prefixes.js';

const SPLIT = /Output length greater than max comment size/;
const CONTINUED = /^Continued (?:\w+ output )?from previous comment/;
const PACKAGING = /^(?:```\w*|<\/?details>.*|<summary>.*|<br>|Show Output|)$/;
const PROJECT =
  /^(?:#{1,4} )?(?:\d+\. |Ran (?:Plan|Apply) for )(?:project: `?([^`\s]+)`? )?dir: `?([^`\s]+)`? workspace: `?([^`\s]+)/;
const FAILURE = /^(?:\*\*)?((?:Plan|Apply) (?:Error|Failed))(?:\*\*)?(:.*)?$/;

/** Atlantis splits a comment at any character. This is how the next line starts if not in one. */
const LINE_START = /^(?:\s*(?:[-+!~#]|-\/\+|\+\/-|<=) |\s{2,}[^\s=]|Plan: |\d\d:\d\d:|$)/;

const isSplitInLine = (head: string, tail: string): boolean =>
  /^[-+!~ ]+$/.test(head) || !LINE_START.test(tail) || tail.startsWith(' # forces');

/** Joins the comments over which Atlantis has spread a long plan. */
export function joinComments(lines: readonly string[]): readonly string[] {
  if (!lines.some((line) => CONTINUED.test(line))) return lines;
  const joined: string[] = [];
  let state: 'inside' | 'between' | 'resuming' = 'inside';
  let end = 0;
  for (const line of lines) {
    if (state === 'resuming' && PACKAGING.test(line)) {
      if (line.startsWith('```')) state = 'inside';
    } else if (SPLIT.test(line)) {
      while (joined.length > end && PACKAGING.test(joined.at(-1) ?? '')) joined.pop();
      end = joined.length;
      state = 'between';
    } else if (CONTINUED.test(line)) {
      // What a page shows between two comments, such as the author, is no part of the plan.
      if (state === 'between' && joined.length - end < 10) joined.length = end;
      state = 'resuming';
    } else {
      const resumes = state !== 'between' && end > 0 && joined.length === end;
      const head = resumes && isSplitInLine(joined.at(-1) ?? '', line) ? joined.pop() : '';
      joined.push(head + line);
      if (state !== 'between') [state, end] = ['inside', 0];
    }
  }
  return joined;
}

/** Gives each line the project under whose heading it stands. Returns those projects too. */
export function byProject(lines: readonly LogLine[]): { lines: LogLine[]; projects: Set<string> } {
  const projects = new Set<string>();
  let project: string | null = null;
  const assigned = lines.map(({ unit, text }) => {
    const [, name, folder, workspace] = PROJECT.exec(text) ?? [];
    if (folder) {
      project = name ?? (workspace === 'default' ? folder : `${folder} (${workspace})`);
      projects.add(project);
    }
    return { unit: unit ?? project, text: text.replace(FAILURE, 'Error: $1$2') };
  });
  return { lines: assigned, projects };
}
