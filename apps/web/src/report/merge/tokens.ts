import type { AnyNode } from '@trails/contracts';

const CONTAINERS = ['paragraph', 'heading', 'bulletList', 'orderedList', 'listItem'];
const CLOSE = JSON.stringify({ type: 'close' });
/** Scripts that put no spaces between words go by the character. */
const WORDS = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}\p{M}])+|[^]/gu;

/** A node as a flat list, in JSON: its start, each word, space, sign and leaf in it, and its end. */
export function tokensOf({ content = [], ...node }: AnyNode): string[] {
  if (node.text) return (node.text.match(WORDS) ?? []).map((text) => JSON.stringify({ ...node, text }));
  return CONTAINERS.includes(node.type)
    ? [JSON.stringify(node), ...content.flatMap(tokensOf), CLOSE]
    : [JSON.stringify(node)];
}

export const textOf = (token: string | undefined): string | undefined =>
  token && (JSON.parse(token) as AnyNode).text;

/** The nodes again, or undefined where starts and ends do not pair up. */
export function nodesOf(tokens: string[]): AnyNode[] | undefined {
  const open: AnyNode[] = [{ type: 'doc' }];
  for (const token of tokens) {
    if (token === CLOSE) {
      open.pop();
      if (open.length === 0) return undefined;
      continue;
    }
    const node = JSON.parse(token) as AnyNode;
    const siblings = (open[open.length - 1].content ??= []);
    const last = siblings.at(-1);
    if (node.text && last?.text && JSON.stringify(node.marks) === JSON.stringify(last.marks))
      last.text += node.text;
    else siblings.push(node);
    if (CONTAINERS.includes(node.type)) open.push(node);
  }
  return open.length === 1 ? (open[0].content ?? []) : undefined;
}

/** Where each of a row of things starts, and where the last ends. */
export function offsetsOf(lengths: number[]): number[] {
  let offset = 0;
  return [0, ...lengths.map((length) => (offset += length))];
}
