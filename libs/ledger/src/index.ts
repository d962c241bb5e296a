export * from './contribution';
export * from './fold';
export * from './audit/audit-chain';
export * from './crypto';
export * from './exhibit-list';
export * from './chain';
export * from './verdict';
export * from './bundle';
