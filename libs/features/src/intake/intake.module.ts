import { Global, Module } from '@nestjs/common';
import { Intake } from './intake';
import { OcrSettingsService } from './ocr-settings.service';
import { ReadingKeeper } from './reading-keeper';
import { RereadService } from './rereading/reread.service';
import { Rereading } from './rereading/rereading';
import { ScanReader } from './scan-reader';
import { Statistics } from './statistics';
import { UploadReader } from './upload-reader';
import { UploadsService } from './uploads.service';

const providers = [
  Intake,
  OcrSettingsService,
  ReadingKeeper,
  RereadService,
  Rereading,
  ScanReader,
  Statistics,
  UploadReader,
  UploadsService,
];

@Global()
@Module({ providers, exports: providers })
export class IntakeModule {}
