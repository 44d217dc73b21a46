import { plainText } from './plain-text.js';

/** One argument for a POSIX shell, quoted only where it needs to be. */
function shellWord(word: string): string {
  const text = plainText(word);
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A command that is safe to paste, whatever its arguments hold. */
export function shellCommand(...words: readonly string[]): string {
  return words.map(shellWord).join(' ');
}
