export * from './engine';
export * from './follow-case';
export * from './http';
export * from './routes';
export * from './signatures';
export * from './sockets';
export * from './settings';
export * from './jobs';
