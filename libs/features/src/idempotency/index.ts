export { makeCaseOnce, makeOnce } from './make-once';
