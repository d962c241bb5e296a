export * from './contribution';
export * from './topic';
