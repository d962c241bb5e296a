/** Weights are fixed-point: 10,000 is the relevance of the best single match. */
export const DEFAULT_PARAMETERS = {
  agents: 5,
  /** 0 turns trails off: each agent then knows only its own path. */
  trails: 1,
  /** 1 ranks a fragment by the chains through it, 0 by its own relevance. */
  rankByChain: 1,

  starts: 20,
  maxChainLength: 8,
  openOptions: 96,

  nameWeight: 5000,
  framingTermWeight: 5000,
  linkWeight: 4000,
  /** What is left of a link whose reason the question already names: it leads nowhere new. */
  askedLinkShare: 3000,
  trustedStrength: 7000,
  stepCost: 1500,
  stepCostGrowth: 700,
  unreliability: 3000,
  superseded: 3000,
  /** How far a model's relevance replaces the keywords' at a start, and how much of that a later step gets. */
  modelWeight: 5000,
  modelStepShare: 3000,

  framingWeight: 1000,
  attraction: 1000,
  repellent: 1500,
  noise: 15_000,

  depositRate: 1500,
  contraryDepositShare: 5000,
  depositCap: 4000,
  trailCap: 10_000,
  trailFloor: 200,
  evaporation: 1200,

  halfLife: 700,
  ownRelevance: 3000,
};

export type Parameters = typeof DEFAULT_PARAMETERS;

export const DEFAULT_TICKS = 24;
