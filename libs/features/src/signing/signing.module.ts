import { Global, Module } from '@nestjs/common';
import { SigningKeys } from './signing-keys';

const providers = [SigningKeys];

@Global()
@Module({ providers, exports: providers })
export class SigningModule {}
