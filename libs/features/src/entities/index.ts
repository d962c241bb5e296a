export { CaseEntities } from './case-entities';
export { EntitiesModule } from './entities.module';
export { eraseEntityDecisions } from './decision.store';
export { EntitiesService } from './entities.service';
export { EntityCorrectionsService } from './entity-corrections.service';
