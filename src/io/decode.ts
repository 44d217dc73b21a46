import { isAscii } from 'node:buffer';

/** Text from bytes as editors and shells save it: UTF-8, or UTF-16 with or without its mark. */
export function decodeText(bytes: Buffer): string {
  const [first, second, third, fourth] = bytes;
  const evenBytes = bytes.subarray(0, bytes.length - (bytes.length % 2));
  const littleEndian =
    (first === 0xff && second === 0xfe) || (first && third && second === 0 && fourth === 0);
  const bigEndian =
    (first === 0xfe && second === 0xff) || (second && fourth && first === 0 && third === 0);
  if (littleEndian) return withoutMark(evenBytes.toString('utf16le'));
  if (bigEndian) return withoutMark(Buffer.from(evenBytes).swap16().toString('utf16le'));
  return isAscii(bytes) ? bytes.toString('latin1') : withoutMark(bytes.toString('utf8'));
}

function withoutMark(text: string): string {
  return text.startsWith('\ufeff') ? text.slice(1) : text;
}
