/** Hex digits that depend only on the text. Not a secure hash: it has to be cheap. */
export function digest(text: string, length: number): string {
  let state = 0x811c9dc5;
  let other = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    state = Math.imul(state ^ text.charCodeAt(index), 0x01000193);
    other = Math.imul(other ^ (state >>> 13), 0x85ebca6b);
  }
  let digits = '';
  while (digits.length < length) {
    state = Math.imul(state ^ (state >>> 15), 0xc2b2ae35) + other;
    digits += (state >>> 8).toString(16).padStart(6, '0');
  }
  return digits.slice(0, length);
}
