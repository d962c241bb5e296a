import type { Transfer } from '../building/transfer';
import { IntList } from '../int-list';
import { wordOf } from '../text/tokens';

export const NO_NODE = 0;
export const NO_NAME = -1;
const MAX_LOAD = 0.6;

/**
 * Every phrase that any version of a case took for a name, numbered in the order of arrival. It only grows:
 * which of them are names in one version is for that version's dictionary to say.
 */
export class PhraseTrie {
  /** For each name, the position and the number of the tokens where it was first met. */
  readonly origins = new IntList();
  /** For each node: its name, and one bit for each class of word that can follow it. */
  private readonly nodes = new IntList();
  /** For each word: the node that it begins, and one bit for each class of node that it can follow. */
  private readonly firstWords = new IntList();
  /** Open addressing over (parent, word, child) triples. */
  private edges: Int32Array = new Int32Array(3 * 256);
  private edgeCount = 0;
  private mask = 255;

  constructor() {
    this.addNode();
  }

  get nameCount(): number {
    return this.origins.length >> 1;
  }

  makeRoomFor(wordCount: number): void {
    this.firstWords.padTo(2 * wordCount);
  }

  first(word: number): number {
    return this.firstWords.items[2 * word];
  }

  /** Most words continue no name, and the bits say so without a look into a table too large to be cached. */
  next(node: number, word: number): number {
    if ((this.firstWords.items[2 * word + 1] & (1 << node)) === 0) return NO_NODE;
    if ((this.nodes.items[2 * node + 1] & (1 << word)) === 0) return NO_NODE;
    return this.edges[this.slotFor(node, word) + 2];
  }

  nameAt(node: number): number {
    return this.nodes.items[2 * node];
  }

  find(words: number[]): number {
    let node = this.first(words[0]);
    for (let at = 1; at < words.length && node !== NO_NODE; at++) node = this.next(node, words[at]);
    return this.nameAt(node);
  }

  /** Returns the phrase's name. */
  insert(tokens: Int32Array, start: number, end: number): number {
    let node = (this.firstWords.items[2 * wordOf(tokens[start])] ||= this.addNode());
    for (let at = start + 1; at < end; at++) {
      const word = wordOf(tokens[at]);
      node = this.next(node, word) || this.addChild(node, word);
    }
    if (this.nameAt(node) === NO_NAME) this.nodes.items[2 * node] = this.addName(start, end - start);
    return this.nameAt(node);
  }

  /** A new name with the same words, which no text matches by itself. */
  addNamesake(name: number): number {
    return this.addName(this.origins.items[2 * name], this.origins.items[2 * name + 1]);
  }

  transfer(state: Transfer): void {
    for (const list of [this.origins, this.nodes, this.firstWords]) state.list(list);
    this.edges = state.integers(this.edges);
    this.edgeCount = state.json(this.edgeCount);
    this.mask = this.edges.length / 3 - 1;
  }

  private addName(start: number, length: number): number {
    this.origins.push(start);
    this.origins.push(length);
    return this.nameCount - 1;
  }

  private addNode(): number {
    this.nodes.push(NO_NAME);
    this.nodes.push(0);
    return (this.nodes.length >> 1) - 1;
  }

  private addChild(node: number, word: number): number {
    if (++this.edgeCount > MAX_LOAD * this.mask) this.grow();
    this.nodes.items[2 * node + 1] |= 1 << word;
    this.firstWords.items[2 * word + 1] |= 1 << node;
    return this.addEdge(node, word, this.addNode());
  }

  private slotFor(node: number, word: number): number {
    const { edges, mask } = this;
    const hash = Math.imul(Math.imul(node, 0x9e3779b1) ^ word, 0x85ebca6b);
    // The high bits, so that growing writes the new table from front to back.
    let slot = hash >>> Math.clz32(mask);
    while (edges[3 * slot] !== NO_NODE && (edges[3 * slot] !== node || edges[3 * slot + 1] !== word)) {
      slot = (slot + 1) & mask;
    }
    return 3 * slot;
  }

  private addEdge(node: number, word: number, child: number): number {
    const slot = this.slotFor(node, word);
    this.edges[slot] = node;
    this.edges[slot + 1] = word;
    return (this.edges[slot + 2] = child);
  }

  private grow(): void {
    const old = this.edges;
    this.edges = new Int32Array(old.length * 2);
    this.mask = this.mask * 2 + 1;
    for (let slot = 0; slot < old.length; slot += 3) {
      if (old[slot] !== NO_NODE) this.addEdge(old[slot], old[slot + 1], old[slot + 2]);
    }
  }
}
