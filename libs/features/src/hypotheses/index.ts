export { HypothesesModule } from './hypotheses.module';
export { askedBy, chooseHypothesis, HypothesesService } from './hypotheses.service';
export {
  findHypothesis,
  getHypothesis,
  listActiveHypotheses,
  listHypotheses,
  listModelProposedIds,
  markProposedByModel,
  readRewordings,
  rewordHypothesis,
} from './hypothesis.store';
