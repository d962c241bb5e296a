import { z } from 'zod';
import { fragmentIdSchema } from '../engine';
import { idSchema } from '../http';
import { MATRIX_COLUMNS } from '../routes/workbench';

export const REPORT_LIMITS = {
  /** Of the content as JSON. */
  characters: 1_000_000,
  listDepth: 6,
  quotationCharacters: 20_000,
  /** Answers, matrices, charts and chronologies, each of which is worked out afresh. */
  views: 100,
  matrixRows: 200,
};

const node = <const Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  attrs: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type>; attrs: z.ZodObject<Shape> }> =>
  z.object({ type: z.literal(type), attrs: z.object(attrs) });

const inlineSchema = z
  .discriminatedUnion('type', [
    z.object({
      type: z.literal('text'),
      marks: z
        .array(z.object({ type: z.enum(['bold', 'italic']) }))
        .max(2)
        .optional(),
      text: z.string().min(1),
    }),
    z.object({ type: z.literal('hardBreak') }),
    node('citation', { fragmentId: fragmentIdSchema }),
  ])
  .meta({ id: 'ReportInline' });
export type ReportInline = z.infer<typeof inlineSchema>;

const inlines = z.array(inlineSchema).optional();
const paragraphSchema = z.object({ type: z.literal('paragraph'), content: inlines });
export type ReportParagraph = z.infer<typeof paragraphSchema>;

export interface ReportList {
  type: 'bulletList' | 'orderedList';
  attrs?: { start: number };
  content: { type: 'listItem'; content: (ReportParagraph | ReportList)[] }[];
}

/** Written out level by level, so that no input can make it recurse. */
function listSchema(depth: number): z.ZodType<ReportList, ReportList> & z.core.$ZodTypeDiscriminable {
  const child =
    depth === 1
      ? z.discriminatedUnion('type', [paragraphSchema], `lists nest at most ${REPORT_LIMITS.listDepth} deep`)
      : z.discriminatedUnion('type', [paragraphSchema, listSchema(depth - 1)]);
  const children = z
    .array(child)
    .min(1)
    .refine(
      ([first]) => first?.type !== 'bulletList' && first?.type !== 'orderedList',
      'begin an item with a paragraph',
    );
  return z.object({
    type: z.enum(['bulletList', 'orderedList']),
    attrs: z.object({ start: z.int().min(0).max(1e9) }).optional(),
    content: z.array(z.object({ type: z.literal('listItem'), content: children })).min(1),
  });
}

/** Each holds ids alone, and shows the case as it stands. */
const viewSchemas = [
  node('answer', { runId: idSchema, rank: z.int().min(1).max(100) }),
  node('matrix', {
    hypothesisIds: z.array(idSchema).min(1).max(MATRIX_COLUMNS),
    rows: z.int().min(1).max(REPORT_LIMITS.matrixRows),
  }),
  node('chart', { chartId: idSchema }),
  z.object({ type: z.literal('chronology') }),
] as const;
export type ReportView = z.infer<(typeof viewSchemas)[number]>;
export const REPORT_VIEWS: string[] = viewSchemas.map(({ shape }) => shape.type.value);

const quotationSchema = node('quotation', {
  fragmentId: fragmentIdSchema,
  text: z.string().min(1).max(REPORT_LIMITS.quotationCharacters),
});
export type ReportQuotation = z.infer<typeof quotationSchema>;

const blockSchema = z.discriminatedUnion('type', [
  paragraphSchema,
  node('heading', { level: z.literal([1, 2]) }).extend({ content: inlines }),
  listSchema(REPORT_LIMITS.listDepth),
  quotationSchema,
  z.object({ type: z.literal('clash') }).describe('Stands between two wordings that were written at once'),
  ...viewSchemas,
]);
export type ReportNode = z.infer<typeof blockSchema>;

export const isView = (block: ReportNode): block is ReportView => REPORT_VIEWS.includes(block.type);

/** A ProseMirror document. Parsing puts its keys in one order, so equal contents give equal JSON. */
export const reportContentSchema = z
  .object({ type: z.literal('doc'), content: z.array(blockSchema).min(1) })
  .refine(
    (content) => JSON.stringify(content).length <= REPORT_LIMITS.characters,
    `a report holds at most ${REPORT_LIMITS.characters} characters, with its formatting`,
  )
  .refine(
    ({ content }) => content.filter(isView).length <= REPORT_LIMITS.views,
    `a report holds at most ${REPORT_LIMITS.views} answers, matrices, charts and chronologies`,
  )
  .meta({ id: 'ReportContent' });
export type ReportContent = z.infer<typeof reportContentSchema>;

export const EMPTY_REPORT: ReportContent = { type: 'doc', content: [{ type: 'paragraph' }] };

/** Any node of a report, for code that treats all alike. */
export interface AnyNode {
  type: string;
  attrs?: Record<string, unknown>;
  marks?: { type: string }[];
  text?: string;
  content?: AnyNode[];
}

/** The node and all inside it, in reading order. */
export function* nodesIn(root: AnyNode): Generator<AnyNode> {
  yield root;
  for (const child of root.content ?? []) yield* nodesIn(child);
}

/** A node's words, with a line for each paragraph and quotation. */
export function plainText({ type, text, attrs, content = [] }: AnyNode): string {
  if (type === 'hardBreak') return '\n';
  if (type === 'quotation') return `“${String(attrs?.text)}”`;
  return text ?? content.map(plainText).join(type === 'paragraph' || type === 'heading' ? '' : '\n');
}

const EVIDENCE_NODES = ['citation', 'quotation', ...REPORT_VIEWS];
export const restsOnEvidence = ({ type }: AnyNode): boolean => EVIDENCE_NODES.includes(type);

/** Names what a citation, quotation or view shows, wherever in the report it stands. */
export const partKey = ({ type, attrs = {} }: AnyNode): string =>
  JSON.stringify([
    type,
    ...Object.keys(attrs)
      .sort()
      .map((name) => attrs[name]),
  ]);
