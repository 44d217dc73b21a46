import type { DescribeImagesResult, Image } from '@aws-sdk/client-ec2';

/** The members of an image that are used, by their names in the XML. */
const MEMBERS: ReadonlyMap<string, keyof Image> = new Map([
  ['imageId', 'ImageId'],
  ['name', 'Name'],
  ['description', 'Description'],
  ['imageOwnerId', 'OwnerId'],
  ['imageOwnerAlias', 'ImageOwnerAlias'],
  ['imageState', 'State'],
  ['architecture', 'Architecture'],
  ['creationDate', 'CreationDate'],
  ['deprecationTime', 'DeprecationTime'],
  ['imageAllowed', 'ImageAllowed'],
  ['sourceImageId', 'SourceImageId'],
  ['sourceImageRegion', 'SourceImageRegion'],
]);

const ENTITIES: Readonly<Record<string, string>> = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&quot;': '"',
  '&apos;': "'",
};
const TEXT = `(?:[^<&\\r\\n]|${Object.keys(ENTITIES).join('|')})*`;
const LEAF = `\\s*<(?:\\w+/>|\\w+>[^<]*</\\w+>)`;
const WANTED = [...MEMBERS.keys()].join('|');

const HEAD = new RegExp(
  `(?:<\\?xml[^>]*>)?\\s*<DescribeImagesResponse[^>]*>(?:${LEAF})*?\\s*<imagesSet>`,
  'y',
);
const ITEM = /\s*<item>/y;
/** Passes over unused leaves, to a wanted one, the start of a nested element, or the item's end. */
const STEP = new RegExp(
  `(?:(?!\\s*<(?:${WANTED})\\b)${LEAF})*\\s*<(?:(${WANTED})>(${TEXT})</\\1>|(\\w+)>(?=\\s*<\\w)|/item>)`,
  'y',
);
const TAIL = new RegExp(`\\s*</imagesSet>(?:${LEAF})*\\s*</DescribeImagesResponse>\\s*$`, 'y');
const NEXT_TOKEN = new RegExp(`<nextToken>(${TEXT})</nextToken>`);

const decoded = (text: string): string =>
  text.includes('&') ? text.replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity) : text;

/**
 * Reads a DescribeImages reply in the plain form in which EC2 writes it, and returns null for
 * anything else. The SDK's general parser takes nearly half the time of an all-region audit.
 */
export function readImagesXml(xml: string): DescribeImagesResult | null {
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(xml);
    if (match) at = pattern.lastIndex;
    return match;
  };

  const head = take(HEAD);
  if (!head) return null;
  const images: Record<string, string | boolean>[] = [];
  while (take(ITEM)) {
    const image: Record<string, string | boolean> = {};
    for (;;) {
      const step = take(STEP);
      if (!step) return null;
      const member = MEMBERS.get(step[1] ?? '');
      if (member)
        image[member] = member === 'ImageAllowed' ? step[2] === 'true' : decoded(step[2] ?? '');
      else if (step[3] === undefined) break;
      else {
        const end = xml.indexOf(`</${step[3]}>`, at);
        if (end < 0) return null;
        at = end + `</${step[3]}>`.length;
      }
    }
    images.push(image);
  }
  const tail = take(TAIL);
  if (!tail || /<[!?]/.test(xml.slice(head[0].length))) return null;
  const outside = head[0] + tail[0];
  const token = NEXT_TOKEN.exec(outside)?.[1];
  if (token === undefined && outside.includes('<nextToken>')) return null;
  // The copy lets go of the reply, which V8 would keep for as long as any piece cut from it.
  return JSON.parse(JSON.stringify({ Images: images, NextToken: token && decoded(token) }));
}
