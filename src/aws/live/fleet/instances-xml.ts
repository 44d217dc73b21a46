/** The elements of a DescribeInstances reply that are read, and those that hold them. */
const KEPT: readonly string[] = [
  ...['DescribeInstancesResponse', 'nextToken', 'reservationSet', 'instancesSet', 'item'],
  ...['instanceId', 'imageId', 'architecture', 'launchTime'],
  ...['instanceState', 'name'],
  ...['tagSet', 'key', 'value'],
  ...['operator', 'managed', 'principal'],
];

const UNUSED = new RegExp(`<(?!(?:${KEPT.join('|')})>)(\\w+)>.*?</\\1>`, 'gs');

/**
 * The reply without the elements that nothing reads, such as network interfaces. They are most of
 * it, and parsing them takes most of a large fleet's time and memory.
 */
export function pruneInstancesXml(xml: string): string {
  // Only in a comment or a CDATA section could text look like a tag.
  return xml.includes('<!') ? xml : xml.replace(UNUSED, '');
}
