export type Partition = 'aws' | 'aws-cn' | 'aws-us-gov';
export type Publisher = 'amazonLinux' | 'bottlerocket' | 'windows' | 'ubuntu';

export interface Region {
  name: string;
  partition: Partition;
  optIn: boolean;
  owners: Record<Publisher, string>;
}

const CANONICAL: Record<Partition, string> = {
  aws: '099720109477',
  'aws-cn': '837727238323',
  'aws-us-gov': '513442679011',
};

const ROWS: [name: string, optIn: boolean, linux: string, bottlerocket: string, windows: string][] =
  [
    ['af-south-1', true, '877085696533', '291523557710', '597400817333'],
    ['ap-east-1', true, '800184023465', '040063162771', '907716943349'],
    ['ap-east-2', true, '533267051163', '992382384230', '891376989287'],
    ['ap-northeast-1', false, '602401143452', '593245189075', '517802777641'],
    ['ap-northeast-2', false, '602401143452', '630172235254', '918716859121'],
    ['ap-northeast-3', false, '602401143452', '429266927828', '834741791908'],
    ['ap-south-1', false, '602401143452', '449901457613', '750252652416'],
    ['ap-south-2', true, '900889452093', '713232077714', '063495277261'],
    ['ap-southeast-1', false, '602401143452', '406264879685', '954049747103'],
    ['ap-southeast-2', false, '602401143452', '823100568288', '687402702948'],
    ['ap-southeast-3', true, '296578399912', '888108400464', '086269339428'],
    ['ap-southeast-4', true, '491585149902', '445448481902', '591620260053'],
    ['ap-southeast-5', true, '151610086707', '191778180997', '250259214768'],
    ['ap-southeast-6', true, '333609536671', '933873600184', '550366911139'],
    ['ap-southeast-7', true, '121268973566', '058264547253', '730335552224'],
    ['ca-central-1', false, '602401143452', '229026816814', '151453898909'],
    ['ca-west-1', true, '761377655185', '458152013874', '492533705213'],
    ['eu-central-1', false, '602401143452', '149721548608', '999352223265'],
    ['eu-central-2', true, '900612956339', '799456934533', '108439994008'],
    ['eu-north-1', false, '602401143452', '432623269467', '142676981321'],
    ['eu-south-1', true, '590381155156', '754205708698', '340946277815'],
    ['eu-south-2', true, '455263428931', '082494185113', '992500858046'],
    ['eu-west-1', false, '602401143452', '503807174151', '402743460324'],
    ['eu-west-2', false, '602401143452', '941016683700', '111789216327'],
    ['eu-west-3', false, '602401143452', '296779064547', '225872793654'],
    ['il-central-1', true, '066635153087', '346625278781', '836514005396'],
    ['me-central-1', true, '759879836304', '789853572315', '522606368197'],
    ['me-south-1', true, '558608220178', '340903185543', '517341481761'],
    ['mx-central-1', true, '730335286997', '481050282565', '931106322324'],
    ['sa-east-1', false, '602401143452', '044060155884', '980913465755'],
    ['us-east-1', false, '602401143452', '092701018921', '957547624766'],
    ['us-east-2', false, '602401143452', '419346874475', '205223424851'],
    ['us-west-1', false, '602401143452', '724952271658', '247341962726'],
    ['us-west-2', false, '602401143452', '651937483462', '137057727718'],
    ['us-gov-east-1', false, '151742754352', '372293620468', '055183720277'],
    ['us-gov-west-1', false, '013241004608', '372333677703', '055189784373'],
    ['cn-north-1', false, '918309763551', '183365920950', '436023608783'],
    ['cn-northwest-1', false, '961992271922', '183890449532', '438848857437'],
  ];

export function partitionOf(region: string): Partition {
  if (region.startsWith('cn-')) return 'aws-cn';
  return region.startsWith('us-gov-') ? 'aws-us-gov' : 'aws';
}

export const REGIONS: readonly Region[] = ROWS.map(
  ([name, optIn, amazonLinux, bottlerocket, windows]) => {
    const partition = partitionOf(name);
    return {
      name,
      partition,
      optIn,
      owners: { amazonLinux, bottlerocket, windows, ubuntu: CANONICAL[partition] },
    };
  },
);

const commercial = REGIONS.filter((region) => region.partition === 'aws');

/** The 34 regions of the `aws` partition. */
export const COMMERCIAL_REGIONS: readonly string[] = commercial.map((region) => region.name);
