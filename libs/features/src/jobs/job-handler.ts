import type { JobData } from '@trails/contracts';

export type CaseJob = JobData & { caseId: string };

/** A job may be delivered twice, even at once, so both methods must be idempotent. */
export interface JobHandler<Data extends JobData = CaseJob> {
  /**
   * `later` asks to be called again shortly, as when the job waits for other work. A gathered job comes
   * with the subjects of others of its case, and stands for them too.
   */
  handle(job: Data, otherSubjectIds: string[]): Promise<'later' | void>;
  /** Called when the job has failed too often, to record that where people will see it. */
  giveUp(job: Data): Promise<void>;
}
