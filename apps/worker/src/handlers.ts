import type { Type } from '@nestjs/common';
import type { JobName } from '@trails/contracts';
import { TwinMaker } from '@trails/features/commons';
import { FileMover } from '@trails/features/files';
import { ScanReader, UploadReader } from '@trails/features/intake';
import type { JobHandler } from '@trails/features/jobs';
import { OnDevice } from '@trails/features/models';
import { Researcher } from '@trails/features/research';
import { RunAdvancer, RunJudge } from '@trails/features/walks';
import { ContributionChecker, Sweeper } from '@trails/features/warden';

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
