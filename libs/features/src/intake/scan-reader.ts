import { Injectable } from '@nestjs/common';
import type { CaseJob, JobHandler } from '../jobs';
import { OcrSettingsService } from './ocr-settings.service';
import { UploadReader } from './upload-reader';

/** Reads by OCR what an upload's first pass left. It has a queue of its own, so no typed file waits for a scan. */
@Injectable()
export class ScanReader implements JobHandler {
  constructor(
    private readonly reader: UploadReader,
    private readonly settings: OcrSettingsService,
  ) {}

  async handle(job: CaseJob): Promise<'later' | void> {
    return this.reader.readPending(job, await this.settings.forReaders(job.workspaceId));
  }

  giveUp(job: CaseJob): Promise<void> {
    return this.reader.giveUp(job);
  }
}
