import { wordOf } from '../text/tokens';

export const NO_NODE = 0;
const ROOT = 0;

/** Sequences of word numbers. A node's number identifies the phrase that ends there. */
export class PhraseTrie {
  nodeCount = 1;
  private firstWords: Int32Array;
  /** Open addressing over (parent, word, child) triples. */
  private edges: Int32Array = new Int32Array(3 * 256);
  private mask = 255;

  constructor(wordCount: number) {
    this.firstWords = new Int32Array(wordCount);
  }

  /** Takes over what `toArrays` gave. Such a trie is only read. */
  adopt(next: () => Int32Array): void {
    this.firstWords = next();
    this.edges = next();
    this.mask = this.edges.length / 3 - 1;
  }

  toArrays(): Int32Array[] {
    return [this.firstWords, this.edges];
  }

  first(word: number): number {
    return this.firstWords[word];
  }

  next(node: number, word: number): number {
    return this.edges[this.slotFor(node, word) + 2];
  }

  find(words: number[]): number {
    let node = this.first(words[0]);
    for (let at = 1; at < words.length && node !== NO_NODE; at++) node = this.next(node, words[at]);
    return node;
  }

  insert(tokens: Int32Array, start: number, end: number): number {
    let node = (this.firstWords[wordOf(tokens[start])] ||= this.nodeCount++);
    for (let at = start + 1; at < end; at++) {
      const word = wordOf(tokens[at]);
      node = this.next(node, word) || this.addEdge(node, word, this.nodeCount++);
      if (this.nodeCount * 2 > this.mask) this.grow();
    }
    return node;
  }

  private slotFor(node: number, word: number): number {
    const { edges, mask } = this;
    const hash = Math.imul(Math.imul(node, 0x9e3779b1) ^ word, 0x85ebca6b);
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (edges[3 * slot] !== ROOT && (edges[3 * slot] !== node || edges[3 * slot + 1] !== word)) {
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
      if (old[slot] !== ROOT) this.addEdge(old[slot], old[slot + 1], old[slot + 2]);
    }
  }
}
