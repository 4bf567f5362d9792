/** What every driver takes, memory allowing. */
export const DRIVER_LIMITS = {
  maxReads: 4096,
  maxNodes: 2 ** 20,
  maxEdges: 2 ** 24,
  maxLocalFieldMilli: 2 ** 29 - 1,
} as const;
