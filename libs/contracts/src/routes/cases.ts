import { z } from 'zod';
import { caseProblemSchema } from '../engine';
import {
  CASE_PATH,
  caseParams,
  caseRoleSchema,
  defineRoutes,
  idSchema,
  pageOf,
  pageQuery,
  searchQuery,
  timestampSchema,
  WORKSPACE_PATH,
  workspaceParams,
} from '../http';
import { wholeCaseFileSchema } from './case-file-sections';
import { nameSchema, personSchema } from './accounts';
import { hypothesisSchema } from './hypotheses';

export const caseSchema = z
  .object({
    id: z.uuid(),
    title: z.string(),
    description: z.string(),
    role: caseRoleSchema.nullable().describe('Yours; null for an admin or reviewer who has not joined'),
    closed: z.boolean().describe('A closed case can be read and exported, and not changed'),
    createdAt: timestampSchema,
  })
  .meta({ id: 'Case' });
export type Case = z.infer<typeof caseSchema>;

export const caseMemberSchema = personSchema.extend({ email: z.string(), role: caseRoleSchema });
export type CaseMember = z.infer<typeof caseMemberSchema>;

export const caseStateSchema = caseSchema
  .extend({
    graphVersion: z.int(),
    eventSequence: z.int().describe('The last event that this state includes'),
    fragmentCount: z.int(),
    documentCounts: z.object({ pending: z.int(), ready: z.int(), failed: z.int() }),
    outdatedDocumentCount: z.int().describe('How many an older reader read'),
    hypotheses: z.array(hypothesisSchema).describe('The active ones, in the order that analysts gave them'),
  })
  .meta({ id: 'CaseState' });
export type CaseState = z.infer<typeof caseStateSchema>;

const memberParams = caseParams.extend({ userId: idSchema });

export const caseQuery = searchQuery.extend({
  joined: z.enum(['true', 'false']).optional().describe('True lists only the cases that you are a member of'),
});
export type CaseQuery = z.output<typeof caseQuery>;

export const caseRoutes = defineRoutes({
  listCases: {
    method: 'GET',
    path: `${WORKSPACE_PATH}/cases`,
    access: 'workspace:member',
    allowCaseTokens: true,
    summary: 'List the cases you can see, newest first',
    params: workspaceParams,
    query: caseQuery,
    response: pageOf(caseSchema),
  },
  createCase: {
    method: 'POST',
    path: `${WORKSPACE_PATH}/cases`,
    access: 'workspace:contribute',
    summary: 'Create an empty case',
    params: workspaceParams,
    body: z.object({ title: nameSchema, description: z.string().max(5000).default('') }),
    idempotent: true,
    response: caseSchema,
    status: 201,
  },
  importCase: {
    method: 'POST',
    path: `${WORKSPACE_PATH}/case-imports`,
    access: 'workspace:contribute',
    summary: 'Load a case file as a new case',
    params: workspaceParams,
    body: wholeCaseFileSchema,
    maxBodyBytes: 200 * 2 ** 20,
    bodyIsCase: true,
    idempotent: true,
    response: caseSchema,
    status: 201,
  },
  createDemoCase: {
    method: 'POST',
    path: `${WORKSPACE_PATH}/demo-case`,
    access: 'workspace:contribute',
    summary: 'Load the fictional demo as a new case',
    idempotent: true,
    params: workspaceParams,
    response: caseSchema,
    status: 201,
  },
  getCase: {
    method: 'GET',
    path: CASE_PATH,
    access: 'case:read',
    summary: "Read a case's state",
    params: caseParams,
    response: caseStateSchema,
  },
  editCase: {
    method: 'PATCH',
    path: CASE_PATH,
    access: 'case:write',
    summary: "Change a case's title or description",
    params: caseParams,
    body: z.object({ title: nameSchema, description: z.string().max(5000) }).partial(),
  },
  setCaseClosed: {
    method: 'PUT',
    path: `${CASE_PATH}/closed`,
    access: 'case:manage',
    summary: 'Close a case, which makes it read-only, or reopen it',
    params: caseParams,
    body: z.object({ closed: z.boolean() }),
  },
  deleteCase: {
    method: 'DELETE',
    path: CASE_PATH,
    access: 'case:admin',
    summary: 'Delete a case with its evidence, runs and ledger. Only the audit log remembers it',
    params: caseParams,
  },
  resetCase: {
    method: 'POST',
    path: `${CASE_PATH}/reset`,
    access: 'case:write',
    summary: 'Archive every run. Evidence stays, and archived runs still replay',
    params: caseParams,
    response: z.object({ archivedRuns: z.int() }),
  },
  exportCase: {
    method: 'GET',
    path: `${CASE_PATH}/case-file`,
    access: 'case:write',
    summary: "Export the evidence, the hypotheses and the analysts' work as a case file",
    params: caseParams,
    response: wholeCaseFileSchema,
    audit: 'case.exported',
  },
  validateCase: {
    method: 'GET',
    path: `${CASE_PATH}/problems`,
    access: 'case:read',
    summary: 'Name unreachable fragments and dangling links',
    params: caseParams,
    query: pageQuery,
    response: pageOf(caseProblemSchema),
  },
  listCaseMembers: {
    method: 'GET',
    path: `${CASE_PATH}/members`,
    access: 'case:oversee',
    summary: "List a case's members",
    params: caseParams,
    query: searchQuery,
    response: pageOf(caseMemberSchema),
  },
  setCaseMember: {
    method: 'PUT',
    path: `${CASE_PATH}/members/:userId`,
    access: 'case:manage',
    summary: 'Add a person of the workspace to a case, or change their role',
    params: memberParams,
    body: z.object({ role: caseRoleSchema }),
  },
  removeCaseMember: {
    method: 'DELETE',
    path: `${CASE_PATH}/members/:userId`,
    access: 'case:manage',
    summary: 'Remove a person from a case',
    params: memberParams,
  },
});
