export * from './bundle';
export * from './case-file';
export * from './edits';
export * from './evidence';
export * from './run';
export * from './contribution';
export * from './ledger';
export * from './place';
