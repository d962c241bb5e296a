/** Weights are fixed-point: 10,000 is the relevance of the best single match. */
export const DEFAULT_PARAMETERS = {
  agents: 5,
  /** 0 turns trails off: each agent then knows only its own path. */
  trails: 1,
  /** 1 ranks a fragment by the chains that reach it, 0 by its own relevance. */
  rankByChain: 1,

  // Limits
  starts: 16,
  joins: 5,
  maxChainLength: 8,
  openOptions: 48,
  /** More links than these are weighed only from a chain with this promise. */
  linksAlwaysWeighed: 5,
  mainTrackPromise: 8500,
  /** A chain whose promise is further than this behind the best start's is read, but its links are not. */
  promiseGap: 3000,

  // Cues, beside a keyword of the question
  nameWeight: 5000,
  /** For a name that the question writes in capitals, as people do a code word or an acronym. */
  capitalsWeight: 12_000,
  kindredWeight: 3000,
  connectingWeight: 1500,
  /** Added to the relevance of a fragment whose author or outlet the question names. */
  sourceBonus: 2500,
  framingTermWeight: 5000,

  // A start: the shares of its gap to the best match that it closes, and a bonus
  aboutLift: 5500,
  noveltyLift: 2500,
  aboutNoveltyLift: 5000,
  sourceLift: 6000,
  joinLift: 7500,
  aboutBonus: 1800,
  /** Lost by a start whose cues lie scattered, beside the start that has them closest together. */
  scatterCost: 2500,
  /** Where the question asks how many, the share of its relevance that a start gains by giving a number. */
  numberBonus: 2500,
  /** Where the question turns on a rare name, lost by a start that holds no word of any of its names. */
  namelessCost: 2500,
  /** The share of a copy's match that its original may lack and still start in its place. */
  originalSlack: 5500,

  // A step
  /** What a stronger hold on a cue that the chain already has is worth, beside a first hold. */
  deeperHoldShare: 6000,
  relevanceShare: 1000,
  /** Coverage counts in full only across a link of this strength. */
  trustedStrength: 6800,
  linkWeight: 4500,
  /** What is left of a link whose reason the question already names: it leads nowhere new. */
  askedLinkShare: 4000,
  leavingContext: 3000,
  enteringContext: 2000,
  /** For the step from one half of a join to the other. */
  joinBonus: 1500,
  /** For the step on to a fragment that brings together people whom joins have found. */
  meetingBonus: 6000,
  stepCost: 1500,
  stepCostGrowth: 700,
  /** The share of its gain that a step loses if its source is rated 0. */
  unreliability: 8000,
  superseded: 4000,
  /** How far a model's relevance replaces the keywords' at a start, and how much of that a later step gets. */
  modelWeight: 5000,
  modelStepShare: 3000,
  /** A step that scores this much less than a rival gets half as much of their chain's promise. */
  rivalHalfLife: 700,
  /** From a picked start: the least promise that a chain has at or beside a match, as a share of its worth. */
  renewedPromiseShare: 7000,

  // An agent's choice
  framingWeight: 1000,
  attraction: 500,
  repellent: 6000,
  repeatMargin: 1000,
  noise: 15_000,

  // Trails
  depositRate: 1500,
  contraryDepositShare: 5000,
  depositCap: 4000,
  trailCap: 10_000,
  trailFloor: 200,
  evaporation: 1500,

  // The result
  /** A chain with this much less promise adds half as much to its fragment's rank. */
  rankHalfLife: 1000,
  /** How many times its own worth counts, beside the chains. A plain number. */
  ownRankWeight: 2,
  corridorRivalryShare: 5500,
};

export type Parameters = typeof DEFAULT_PARAMETERS;

export const DEFAULT_TICKS = 8;
