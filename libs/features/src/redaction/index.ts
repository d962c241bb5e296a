export type { Eraser, Erasure } from './erasure';
export { indexPhrases, phraseFinder, textsOf } from './phrases';
export { quotationsIn, quotes, redactQuotations } from './quotations';
