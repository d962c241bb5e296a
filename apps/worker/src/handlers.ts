import type { Type } from '@nestjs/common';
import type { JobName } from '@trails/contracts';
import { TwinMaker } from '@trails/features/commons/twin-maker';
import { ScanReader } from '@trails/features/evidence/scan-reader';
import { UploadReader } from '@trails/features/evidence/upload-reader';
import { FileMover } from '@trails/features/files/file-mover';
import { OnDevice } from '@trails/features/models/on-device';
import { RunJudge } from '@trails/features/models/run-judge';
import type { JobHandler } from '@trails/features/platform/job-handler';
import { Researcher } from '@trails/features/research/researcher';
import { RunAdvancer } from '@trails/features/runs/run-advancer';
import { ContributionChecker } from '@trails/features/warden/contribution-checker';
import { Sweeper } from '@trails/features/warden/sweeper';

/** The handler of each job. A job without one does not compile. */
export const handlers: Record<JobName, Type<JobHandler>> = {
  'files.move': FileMover,
  'models.download': OnDevice,
  'research.advance': Researcher,
  'run.advance': RunAdvancer,
  'run.judge': RunJudge,
  'run.twin': TwinMaker,
  'upload.ocr': ScanReader,
  'upload.read': UploadReader,
  'warden.check': ContributionChecker,
  'warden.sweep': Sweeper,
};
