export * from './access';
export * from './batches';
export * from './client';
export * from './route';
export * from './pages';
