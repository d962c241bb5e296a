import { Global, Module } from '@nestjs/common';
import { Chains } from './chains';
import { Ledger } from './ledger';
import { StateCache } from './state-cache';

const providers = [Chains, Ledger, StateCache];

@Global()
@Module({ providers, exports: providers })
export class LedgerModule {}
