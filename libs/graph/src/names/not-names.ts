import { wordSet } from '../text/word-list';

/** English words that always have a capital, and name nobody when they stand alone. */
export const NOT_NAMES = wordSet(`
  january february march april may june july august september october november december
  jan feb aug sept oct nov dec monday tuesday wednesday thursday friday saturday sunday
  mr mrs ms miss dr prof sir jr sr ii iii iv re fw fwd
  president minister chairman chief ceo cfo coo cio director manager officer secretary senator general
`);
