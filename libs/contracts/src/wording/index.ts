export * from './factors';
export * from './objections';
export * from './scope';
export * from './text';
