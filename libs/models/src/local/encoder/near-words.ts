import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Weights } from './weights';

const NEAREST = 12;
const LEAST_COSINE = 0.37;

/** Finds words of like meaning in a model's own table of word vectors. No text is run through the model. */
export class NearWords {
  private readonly words: string[];
  private readonly vectors: Float32Array;
  private readonly width: number;

  constructor(folder: string) {
    const { model } = JSON.parse(readFileSync(join(folder, 'tokenizer.json'), 'utf8')) as {
      model: { vocab: Record<string, number> };
    };
    const whole = Object.entries(model.vocab).filter(([word]) => /^[a-z]{3,}$/.test(word));
    const table = new Weights(join(folder, 'model.safetensors')).rows(
      'embeddings.word_embeddings.weight',
      whole.map(([, id]) => id),
    );
    this.words = whole.map(([word]) => word);
    this.width = table.shape[1];
    this.vectors = standardise(table.values, this.width);
  }

  /** Nearest first. None for a word that the model has only in pieces. */
  of(word: string): string[] {
    const { vectors, width, words } = this;
    const own = words.indexOf(word) * width;
    if (own < 0) return [];
    const near: [word: string, cosine: number][] = [];
    for (let row = 0; row < words.length; row++) {
      let cosine = 0;
      for (let at = 0, other = row * width; at < width; at++)
        cosine += vectors[own + at] * vectors[other + at];
      if (cosine >= LEAST_COSINE && words[row] !== word) near.push([words[row], cosine]);
    }
    return near
      .sort((left, right) => right[1] - left[1])
      .slice(0, NEAREST)
      .map(([other]) => other);
  }
}

/** Takes away what all the vectors share, and gives each unit length. */
function standardise(vectors: Float32Array, width: number): Float32Array {
  const mean = new Float64Array(width);
  for (let at = 0; at < vectors.length; at++) mean[at % width] += (vectors[at] * width) / vectors.length;
  for (let row = 0; row < vectors.length; row += width) {
    let squares = 0;
    for (let at = 0; at < width; at++) squares += (vectors[row + at] -= mean[at]) ** 2;
    for (let at = 0; at < width; at++) vectors[row + at] /= Math.sqrt(squares);
  }
  return vectors;
}
