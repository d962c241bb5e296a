export { RunAdvancer } from './run-advancer';
export { RunJudge } from './run-judge';
export { WalksModule } from './walks.module';
