export * from './chain-hash';
export * from './signatures';
