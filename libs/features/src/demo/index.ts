export { demoCase } from './demo-case';
