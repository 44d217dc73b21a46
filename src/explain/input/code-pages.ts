/** The upper halves of code pages 437, 850 and 1252, in which PowerShell may read UTF-8. */
const CODE_PAGES: readonly string[] = [
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐' +
    '└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0',
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐' +
    '└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u00ad±‗¾¶§÷¸°¨·¹³²■\u00a0',
  '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ\u00a0¡¢£¤¥¦§¨©ª«¬\u00ad®¯°±²³´µ¶·¸¹º»¼½¾¿' +
    'ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖ×ØÙÚÛÜÝÞßàáâãäåæçèéêëìíîïðñòóôõö÷øùúûüýþÿ',
];

const FIRST_BYTE = 0x80;

/** Terraform draws these around errors and between the parts of a plan. */
const DRAWN = ['│', '─'];

const misread = (text: string, page: string): string =>
  Array.from(new TextEncoder().encode(text), (byte) => page[byte - FIRST_BYTE]).join('');

function reread(run: string, page: string): string {
  const bytes = Array.from(run, (character) => page.indexOf(character));
  if (bytes.includes(-1)) return run;
  const text = new TextDecoder().decode(Uint8Array.from(bytes, (index) => index + FIRST_BYTE));
  return text.includes('\ufffd') ? run : text;
}

/** Undoes the reading of UTF-8 in a Windows code page, which turns `│` into `Γöé`. */
export function withoutCodePageDamage(text: string): string {
  const page = CODE_PAGES.find((it) => DRAWN.some((drawn) => text.includes(misread(drawn, it))));
  return page ? text.replace(/[\u0080-\uffff]{2,}/g, (run) => reread(run, page)) : text;
}
