import { expect, it } from 'vitest';
import { pruneInstancesXml } from '../../src/aws/live/fleet/instances-xml';

const reply = (instance: string) =>
  `<DescribeInstancesResponse xmlns="x"><reservationSet><item><instancesSet><item>${instance}</item></instancesSet></item></reservationSet><nextToken>t</nextToken></DescribeInstancesResponse>`;

const USED =
  '<imageId>ami-1</imageId><tagSet><item><key>a</key><value>&lt;b&gt;</value></item></tagSet>';

it('drops an unused element with all that it holds, even what has a used name', () => {
  const interfaces = `<networkInterfaceSet>\n<item><tagSet/><operator><managed>true</managed></operator></item>\n</networkInterfaceSet>`;
  const given = `<imageIdHint>x</imageIdHint>${interfaces}${USED}<hypervisor>xen</hypervisor>`;
  expect(pruneInstancesXml(reply(given))).toBe(reply(USED));
});

it('takes an empty element for no start of a longer one', () => {
  const given = reply(`<reason/>${USED}</item><item><reason>stopped</reason>`);
  expect(pruneInstancesXml(given)).toBe(reply(`<reason/>${USED}</item><item>`));
});

it('leaves a reply alone in which text may look like a tag', () => {
  const given = reply('<tagSet><item><value><![CDATA[<b>bold</b>]]></value></item></tagSet>');
  expect(pruneInstancesXml(given)).toBe(given);
});
