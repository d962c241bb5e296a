export * from './commons';
