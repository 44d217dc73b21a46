export type StackApi = Record<string, never>;
