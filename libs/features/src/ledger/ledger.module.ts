import { Module } from '@nestjs/common';
import { ChainStore } from './chain-store';
import { Ledger } from './ledger';
import { StateCache } from './state-cache';

const providers = [ChainStore, Ledger, StateCache];

@Module({ providers, exports: providers })
export class LedgerModule {}
