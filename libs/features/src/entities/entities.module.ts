import { Global, Module } from '@nestjs/common';
import { CaseEntities } from './case-entities';
import { EntitiesService } from './entities.service';
import { EntityCorrectionsService } from './entity-corrections.service';
import { ModelTypes } from './model-types';

const providers = [CaseEntities, EntitiesService, EntityCorrectionsService, ModelTypes];

@Global()
@Module({ providers, exports: providers })
export class EntitiesModule {}
