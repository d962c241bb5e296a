export { makeOnce } from './make-once';
