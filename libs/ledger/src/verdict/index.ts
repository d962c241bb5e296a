export * from './commons-change';
export * from './judge';
export * from './plans';
export * from './reconcile';
export * from './record-file';
