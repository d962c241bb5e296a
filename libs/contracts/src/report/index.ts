export * from './blocks';
export * from './content';
export * from './exhibit-list';
