import type { Editor } from '@tiptap/core';
import type { Node } from '@tiptap/pm/model';
import type { Transaction } from '@tiptap/pm/state';
import { type AnyNode, type ReportContent, reportContentSchema } from '@trails/contracts';
import { hunksBetween } from '../merge/hunks';
import { offsetsOf, textOf, tokensOf } from '../merge/tokens';

/** Marks a change that nobody made in this editor. */
export const FROM_SERVER = 'fromServer';
/** The server can store neither a NUL nor half a surrogate pair, and a paste can bring both. */
const UNSTORABLE = /[\0\p{Surrogate}]/gu;

type Parsed = ReturnType<typeof reportContentSchema.safeParse>;
const parsedDocuments = new WeakMap<Node, Parsed>();

export function parseDocument(doc: Node): Parsed {
  const mend = (_: string, value: unknown): unknown =>
    typeof value === 'string' ? value.replace(UNSTORABLE, '\ufffd') : value;
  const parsed =
    parsedDocuments.get(doc) ?? reportContentSchema.safeParse(JSON.parse(JSON.stringify(doc.toJSON(), mend)));
  parsedDocuments.set(doc, parsed);
  return parsed;
}

/** A merge can take a report past its limits. It is then kept as it is, and the server says what is wrong. */
export const contentOf = (doc: Node): ReportContent =>
  parseDocument(doc).data ?? (doc.toJSON() as ReportContent);

const positionsOf = (tokens: string[]): number[] =>
  offsetsOf(tokens.map((token) => textOf(token)?.length ?? 1));

const tokensIn = (doc: Node): string[] => ((doc.toJSON() as AnyNode).content ?? []).flatMap(tokensOf);

/** Replaces only the words that differ, so that the caret and the undo history stay where they belong. */
function replaceWords(change: Transaction, next: Node): Transaction | undefined {
  const [old, tokens] = [tokensIn(change.doc), tokensIn(next)];
  const [at, newAt] = [positionsOf(old), positionsOf(tokens)];
  try {
    for (const { from, to, newFrom, newTo } of hunksBetween(old, tokens).reverse())
      change.replace(at[from], at[to], next.slice(newAt[newFrom], newAt[newTo]));
  } catch {
    return undefined;
  }
  return change.doc.eq(next) ? change : undefined;
}

/** For changes of structure that do not fit together word by word. */
function replaceBlocks(change: Transaction, next: Node): Transaction {
  const { children } = change.doc;
  const keysOf = (blocks: readonly Node[]): string[] => blocks.map((block) => JSON.stringify(block.toJSON()));
  const starts = offsetsOf(children.map(({ nodeSize }) => nodeSize));
  for (const { from, to, newFrom, newTo } of hunksBetween(keysOf(children), keysOf(next.children)).reverse())
    change.replaceWith(starts[from], starts[to], next.children.slice(newFrom, newTo));
  return change;
}

const countClashes = (doc: Node): number => doc.children.filter(({ type }) => type.name === 'clash').length;

export function showContent(
  editor: Editor,
  content: ReportContent,
  origin?: typeof FROM_SERVER,
): { hasNewClash: boolean } {
  const { state, schema } = editor;
  const next = schema.nodeFromJSON(content);
  if (!next.eq(state.doc)) {
    const change = replaceWords(state.tr, next) ?? replaceBlocks(state.tr, next);
    editor.view.dispatch(origin ? change.setMeta(origin, true).setMeta('addToHistory', false) : change);
  }
  return { hasNewClash: countClashes(next) > countClashes(state.doc) };
}
