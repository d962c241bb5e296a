import { Global, Module } from '@nestjs/common';
import { DocumentsService } from './documents.service';
import { EditsService } from './edits.service';
import { OriginalsService } from './originals.service';
import { Readers } from './readers';
import { WithdrawalService } from './withdrawal.service';

const providers = [DocumentsService, EditsService, OriginalsService, Readers, WithdrawalService];

@Global()
@Module({ providers, exports: providers })
export class DocumentsModule {}
