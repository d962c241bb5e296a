export * from './contribution';
export * from './fold';
