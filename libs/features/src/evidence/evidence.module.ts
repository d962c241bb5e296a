import { Module } from '@nestjs/common';
import { BlobStore } from './blob-store';
import { BrowseService } from './browse.service';
import { CheckpointStore } from './checkpoint-store';
import { DocumentsService } from './documents.service';
import { EditsService } from './edits.service';
import { ErasureService } from './erasure/erasure.service';
import { EvidenceHooks } from './evidence-hooks';
import { GraphStorage } from './graph-storage';
import { GraphStore } from './graph-store';
import { Intake } from './intake';
import { OcrSettingsService } from './ocr-settings.service';
import { OriginalsService } from './originals.service';
import { Readers } from './readers';
import { ReadingStore } from './reading-store';
import { RereadService } from './rereading/reread.service';
import { Rereading } from './rereading/rereading';
import { ScanReader } from './scan-reader';
import { UploadReader } from './upload-reader';
import { WithdrawalService } from './withdrawal.service';

const providers = [
  BlobStore,
  BrowseService,
  DocumentsService,
  EditsService,
  ErasureService,
  EvidenceHooks,
  CheckpointStore,
  GraphStorage,
  GraphStore,
  Intake,
  OcrSettingsService,
  OriginalsService,
  Readers,
  ReadingStore,
  Rereading,
  RereadService,
  ScanReader,
  UploadReader,
  WithdrawalService,
];

@Module({ providers, exports: providers })
export class EvidenceModule {}
