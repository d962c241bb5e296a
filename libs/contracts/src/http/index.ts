export * from './access';
export * from './client';
export * from './route';
