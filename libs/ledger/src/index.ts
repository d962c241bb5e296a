export * from './contribution';
export * from './fold';
export * from './audit/audit-chain';
export * from './crypto';
