import { Global, Module } from '@nestjs/common';
import { Passages } from './passages';
import { SearchService } from './search.service';

const providers = [Passages, SearchService];

@Global()
@Module({ providers, exports: providers })
export class SearchModule {}
