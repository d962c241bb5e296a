import {
  partKey,
  type ReportContent,
  type ReportInline,
  type ReportList,
  type ReportNode,
  type ReportPart,
  type Span,
} from '@trails/contracts';
import { type Block, heading, type IndexEntry, note, type Prose, type Report, warning } from '../exports';

export interface CheckedReport {
  caseTitle: string;
  author: string;
  writtenAt: Date;
  revision: number;
  content: ReportContent;
  parts: Record<string, ReportPart>;
  flags: string[];
}

type Parts = CheckedReport['parts'];

const FLAGS_ON_TOP = 12;
const CLASH_NOTE =
  'The wordings above and below this line were written at the same time. Nobody has chosen between them.';

function spansOf(inlines: ReportInline[] = [], parts: Parts): Span[] {
  return inlines.map((inline) => {
    if (inline.type === 'hardBreak') return { text: '\n' };
    if (inline.type === 'citation') return { text: '', cite: parts[partKey(inline)].cite };
    const has = (mark: string): boolean | undefined => inline.marks?.some(({ type }) => type === mark);
    return { text: inline.text, bold: has('bold'), italic: has('italic') };
  });
}

function proseOf(node: Extract<ReportNode, { type: 'paragraph' }> | ReportList, parts: Parts): Prose {
  if (node.type === 'paragraph') return { kind: 'prose', spans: spansOf(node.content, parts) };
  return {
    kind: 'list',
    start: node.type === 'orderedList' ? (node.attrs?.start ?? 1) : undefined,
    items: node.content.map((item) => item.content.map((child) => proseOf(child, parts))),
  };
}

function blocksOf(node: ReportNode, parts: Parts): Block[] {
  switch (node.type) {
    case 'heading':
      return node.content
        ? [{ kind: 'prose', level: node.attrs.level, spans: spansOf(node.content, parts) }]
        : [];
    case 'paragraph':
      return node.content?.length ? [proseOf(node, parts)] : [];
    case 'bulletList':
    case 'orderedList':
      return [proseOf(node, parts)];
    case 'clash':
      return [warning(CLASH_NOTE)];
    default:
      return parts[partKey(node)].blocks;
  }
}

/** A reader who stops at the first page must still be told. */
function flagBlocks(flags: string[]): Block[] {
  if (flags.length === 0) return [];
  const more =
    flags.length > FLAGS_ON_TOP
      ? [`And ${flags.length - FLAGS_ON_TOP} more, which are listed at the end.`]
      : [];
  return [
    warning(
      ['Not all of this report can be relied on:', ...flags.slice(0, FLAGS_ON_TOP), ...more].join('\n'),
    ),
  ];
}

export function composeCaseReport(checked: CheckedReport, exhibits: IndexEntry[]): Report {
  const { caseTitle, author, writtenAt, revision, content, parts, flags } = checked;
  const moment = `${writtenAt.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
  const index: Block[] = [
    heading('Index of exhibits'),
    note(
      `Every quotation with a number was compared with its source on ${moment}. ` +
        (flags.length > 0 ? 'What failed is flagged in red.' : 'All were found there.'),
    ),
    { kind: 'index', exhibits },
  ];
  return {
    title: caseTitle,
    author,
    blocks: [
      { kind: 'title', text: caseTitle },
      note(`Case report, revision ${revision} · Exported by ${author} · ${moment}`),
      ...flagBlocks(flags),
      ...content.content.flatMap((node) => blocksOf(node, parts)),
      ...(exhibits.length > 0 ? index : []),
      ...(flags.length > FLAGS_ON_TOP ? [heading('All flags'), warning(flags.join('\n'))] : []),
    ],
  };
}
