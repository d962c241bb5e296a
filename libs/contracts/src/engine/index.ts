export * from './case-file';
export * from './evidence';
export * from './run';
