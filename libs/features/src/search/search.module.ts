import { Global, Module } from '@nestjs/common';
import { SearchService } from './search.service';

const providers = [SearchService];

@Global()
@Module({ providers, exports: providers })
export class SearchModule {}
