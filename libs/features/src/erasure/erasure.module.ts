import { Global, Module } from '@nestjs/common';
import { ErasureService } from './erasure.service';

const providers = [ErasureService];

@Global()
@Module({ providers, exports: providers })
export class ErasureModule {}
