import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { LlmList, ProviderState } from '@trails/contracts';
import { Database } from '@trails/database';
import { checkModel, Llm, LlmProxy } from '@trails/models';
import { type CaseKey, Config, Refusal, type WorkspaceScope } from '../core';
import { CaseCache } from './case-cache';
import { readSettings } from './settings.store';
import { WorkspaceMeter } from './spending';

/** The one way to an LLM: every call that it allows has an admin's consent, and is metered and cached. */
@Injectable()
export class LlmAccess {
  private readonly proxy: LlmProxy;

  constructor(
    private readonly database: Database,
    { settings }: Config,
  ) {
    this.proxy = new LlmProxy(settings);
  }

  list(): Promise<LlmList> {
    return this.proxy.list();
  }

  async requireListed(name: string): Promise<void> {
    const { detail, models } = await this.list();
    if (detail) throw new Refusal(409, detail);
    if (!models.some((model) => model.name === name))
      throw new Refusal(422, `The proxy has no model "${name}".`);
  }

  check({ workspaceId }: WorkspaceScope, model: string): Promise<ProviderState> {
    const account = { workspaceId, model, subjectId: randomUUID(), needsConsent: false };
    return checkModel(this.proxy, model, new WorkspaceMeter(this.database, account));
  }

  /** The workspace's model, or null if it has none. Calls are charged to `subjectId`. */
  async chosen(key: CaseKey, subjectId: string = randomUUID()): Promise<Llm | null> {
    const { llmModel } = await this.database.inWorkspace(key.workspaceId, readSettings);
    return llmModel === null ? null : this.named(key, llmModel, subjectId);
  }

  named(key: CaseKey, model: string, subjectId: string): Promise<Llm> {
    const meter = new WorkspaceMeter(this.database, {
      workspaceId: key.workspaceId,
      subjectId,
      model,
      needsConsent: true,
    });
    return Llm.named(model, this.proxy, new CaseCache(this.database, key), meter);
  }
}
