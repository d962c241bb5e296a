import { idSchema, pageQuery } from '@trails/contracts';
import { z } from 'zod';
import type { RouteName } from '../http/route';

export interface Tool {
  description: string;
  input: z.ZodObject;
  readOnly: boolean;
  call: (values: unknown) => Promise<object>;
}

export type Define = <Input extends z.ZodObject>(
  route: RouteName,
  description: string,
  input: Input,
  work: (values: z.output<Input> & { workspaceId: string; userId: string }) => Promise<object>,
) => Tool;

export const inCase = z.object({ caseId: idSchema });
export const paging = { cursor: pageQuery.shape.cursor, limit: z.int().min(1).max(100).default(20) };
