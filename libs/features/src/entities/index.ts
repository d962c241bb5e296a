export { CaseEntities } from './case-entities';
export { EntitiesModule } from './entities.module';
export {
  eraseEntityDecisions,
  insertDecisions,
  insertRefusedPairs,
  listDecisions,
  listRefusedPairs,
} from './decision.store';
export { EntitiesService } from './entities.service';
export { EntityCorrectionsService } from './entity-corrections.service';
