export { CaseEntities } from './case-entities';
export { EntitiesModule } from './entities.module';
