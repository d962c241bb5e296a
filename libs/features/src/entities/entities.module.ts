import { Global, Module } from '@nestjs/common';
import { CaseEntities } from './case-entities';

const providers = [CaseEntities];

@Global()
@Module({ providers, exports: providers })
export class EntitiesModule {}
