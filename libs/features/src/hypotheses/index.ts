export { HypothesesModule } from './hypotheses.module';
export { askedBy, chooseHypothesis, HypothesesService } from './hypotheses.service';
export {
  findHypothesis,
  getHypothesis,
  listHypotheses,
  listModelProposedIds,
  markProposedByModel,
  rewordHypothesis,
} from './hypothesis.store';
