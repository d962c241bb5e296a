import type { CaseMark, Corridor, FragmentJudgement, Picture, RunDetail, RunResult } from '@trails/contracts';

/** All that a report is written from. */
export interface Finding {
  caseTitle: string;
  author: string;
  writtenAt: Date;
  conclusion: string;
  /** Its fragments include those that analysts have marked as contradicting it. */
  run: RunDetail;
  result: RunResult;
  /** Absent where the run found no answer. */
  corridor?: Corridor;
  /** From 1. */
  rank: number;
  /** Under the run's hypothesis, as they stand today. */
  marks: CaseMark[];
  judgements: FragmentJudgement[];
  /** People whose contributions the run read, and which have since been reverted. */
  revertedContributors: string[];
  picture?: Picture;
}
