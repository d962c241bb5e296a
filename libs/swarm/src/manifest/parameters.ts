/**
 * The limits and policies of a walk. What a fragment or a step is worth is not here: it is fitted, and stands
 * in `scoring/fitted-weights.json`. Amounts are fixed-point, and a score of 1,000 doubles the odds.
 */
export const DEFAULT_PARAMETERS = {
  agents: 5,
  /** 0 turns trails off: each agent then knows only its own path. */
  trails: 1,

  // Limits
  /** How many starts the plain keyword match proposes. Each other source proposes a part of that. */
  starts: 20,
  /** How many steps the names in a fragment propose, beside its links. Twice as many where someone is described. */
  bridges: 10,
  maxChainLength: 8,
  openOptions: 48,
  /** A chain whose promise is further than this behind the best start's is read, but its links are not. */
  promiseGap: 6000,

  // What analysts say, which no labelled question can teach
  /** Lost by a step to a source that is rated 0. */
  unreliability: 8000,
  /** Gained by a start that holds a quoted phrase as it was typed. */
  quotedPhrase: 10_000,

  // An agent's choice
  framingWeight: 1000,
  attraction: 500,
  repellent: 6000,
  repeatMargin: 1000,
  noise: 15_000,

  // Trails
  depositRate: 3000,
  contraryDepositShare: 5000,
  depositCap: 4000,
  trailCap: 10_000,
  trailFloor: 200,
  evaporation: 1500,
};

export type Parameters = typeof DEFAULT_PARAMETERS;

export const DEFAULT_TICKS = 8;
