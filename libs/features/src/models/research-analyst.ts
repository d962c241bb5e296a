import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { analysePages, type Analysis, type Page } from '@trails/models';
import type { CaseKey } from '../core';
import { spentOn } from './charge.store';
import { LlmAccess } from './llm-access';

export interface ResearchedPages {
  /** Calls are charged to it, and none is made twice for it. */
  id: string;
  question: string;
  pages: Page[];
}

/** The model's half of research: claims with verbatim excerpts, and three competing hypotheses. */
@Injectable()
export class ResearchAnalyst {
  constructor(
    private readonly database: Database,
    private readonly llms: LlmAccess,
  ) {}

  /** Null when the workspace uses no LLM. A model's fault is a note, never an exception. */
  async analyse(
    key: CaseKey,
    { id, question, pages }: ResearchedPages,
  ): Promise<(Analysis & { model: string; costUsd: number }) | null> {
    const llm = await this.llms.chosen(key, id);
    if (!llm) return null;
    const analysis = await analysePages(llm, question, pages);
    const costUsd = await this.database.inWorkspace(key.workspaceId, (tx) => spentOn(tx, id));
    return { ...analysis, model: llm.profile.name, costUsd };
  }
}
