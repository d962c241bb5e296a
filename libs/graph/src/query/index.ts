export { parseQuery, queryFault } from './parse-query';
export * from './query';
export * from './write-query';
