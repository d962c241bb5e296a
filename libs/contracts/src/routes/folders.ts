import { z } from 'zod';
import { CASE_PATH, caseParams, defineRoutes, pageOf, pageQuery } from '../http';

export const folderPathSchema = z
  .string()
  .max(4000)
  .regex(/^\P{Cc}*$/u)
  .transform((path) => path.normalize().replace(/\/$/, ''));

export const folderSchema = z
  .object({
    name: z.string(),
    path: z.string(),
    documentCount: z.int().describe('In it and in all the folders below it'),
  })
  .meta({ id: 'Folder' });
export type Folder = z.infer<typeof folderSchema>;

export const folderQuery = pageQuery.extend({
  path: folderPathSchema.optional().describe('The top when absent'),
});
export type FolderQuery = z.output<typeof folderQuery>;

export const folderRoutes = defineRoutes({
  listFolders: {
    method: 'GET',
    path: `${CASE_PATH}/folders`,
    access: 'case:read',
    summary: 'List the folders within one folder, by name. An archive or a mailbox is a folder too',
    params: caseParams,
    query: folderQuery,
    response: pageOf(folderSchema),
  },
});
