export * from './chain';
export * from './deposit-rows';
export * from './ledger-state';
