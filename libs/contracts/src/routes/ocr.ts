import { z } from 'zod';
import { defineRoutes, WORKSPACE_PATH, workspaceParams } from '../http';

const choiceSchema = z.object({
  languages: z
    .array(z.string().max(100))
    .min(1)
    .max(100)
    .describe("Tesseract's names, such as `rus`, the most used first"),
});

export const ocrSettingsSchema = choiceSchema
  .extend({
    available: z.array(z.string()).describe('Those that this server has data for'),
    maxLanguages: z.int(),
  })
  .meta({ id: 'OcrSettings' });
export type WorkspaceOcr = z.infer<typeof ocrSettingsSchema>;

export const ocrRoutes = defineRoutes({
  getOcrSettings: {
    method: 'GET',
    path: `${WORKSPACE_PATH}/ocr`,
    access: 'workspace:member',
    summary: 'Read the languages that scans and photos are read in',
    params: workspaceParams,
    response: ocrSettingsSchema,
  },
  setOcrSettings: {
    method: 'PUT',
    path: `${WORKSPACE_PATH}/ocr`,
    access: 'workspace:admin',
    summary: 'Choose the languages of scans and photos. Those read in others become outdated',
    params: workspaceParams,
    body: choiceSchema,
    response: ocrSettingsSchema,
  },
});
