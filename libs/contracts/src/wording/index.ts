export * from './factors';
export * from './objections';
export * from './text';
