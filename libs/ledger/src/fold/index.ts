export type { Bias, Blend, Influence } from './blend';
export * from './commons';
export * from './parameters';
export type { Counted, Deposited, Moment } from './counted';
export * from './holdings';

export * from './displaced';
