import { Injectable } from '@nestjs/common';
import { casebookQuery, idSchema, newEntrySchema } from '@trails/contracts';
import { CasebookService, CollectingService } from '@trails/features/casebook';
import { z } from 'zod';
import { digestFragment } from './run-digest';
import type { Define, Tool } from './tool';

@Injectable()
export class CasebookTools {
  constructor(
    private readonly casebook: CasebookService,
    private readonly collecting: CollectingService,
  ) {}

  define(tool: Define): Record<string, Tool> {
    return {
      read_casebook: tool(
        'listCasebook',
        "List the passages that the case's analysts have saved, tagged, or marked for or against a hypothesis, newest first.",
        casebookQuery.extend({ caseId: idSchema, limit: z.int().min(1).max(100).default(20) }),
        async ({ workspaceId, caseId, userId, ...query }) => {
          const { items, ...rest } = await this.casebook.list({ workspaceId, caseId, userId }, query);
          return {
            ...rest,
            items: items.map((entry) => ({ ...entry, fragment: digestFragment(entry.fragment) })),
          };
        },
      ),
      save_to_casebook: tool(
        'saveToCasebook',
        "Save a fragment, or a word-for-word quotation from it, to the case's shared casebook.",
        newEntrySchema.extend({ caseId: idSchema }),
        ({ fragmentId, quote, tags, ...scope }) => this.collecting.save(scope, { fragmentId, quote, tags }),
      ),
    };
  }
}
