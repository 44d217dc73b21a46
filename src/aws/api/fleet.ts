export type FleetApi = Record<string, never>;
