import { openSync, readSync } from 'node:fs';

interface TensorEntry {
  dtype: string;
  shape: number[];
  data_offsets: [start: number, end: number];
}

export interface Matrix {
  values: Float32Array;
  shape: number[];
}

const HEADER_LENGTH_BYTES = 8;

/** The value of each 16-bit float, by its bits: a sign, five of exponent and ten of fraction. Node 20 has no such type. */
const HALF_FLOATS = Float32Array.from({ length: 2 ** 16 }, (_, bits) => {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  return (
    (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15))
  );
});

/** The tensors of a safetensors file, read only when asked for: a table of word vectors never enters memory. */
export class Weights {
  private readonly file: number;
  private readonly entries: Map<string, TensorEntry>;
  private readonly dataStart: number;

  constructor(path: string) {
    this.file = openSync(path, 'r');
    const headerBytes = Number(this.read(Buffer.alloc(HEADER_LENGTH_BYTES), 0).readBigUInt64LE());
    const header = this.read(Buffer.alloc(headerBytes), HEADER_LENGTH_BYTES).toString();
    const entries = Object.entries(JSON.parse(header) as Record<string, TensorEntry>);
    // A checkpoint with a task's head puts the encoder's tensors under the name of its family.
    this.entries = new Map(
      entries.map(([name, entry]) => [name.replace(/^(bert|roberta|deberta)\./, ''), entry]),
    );
    this.dataStart = HEADER_LENGTH_BYTES + headerBytes;
  }

  has(name: string): boolean {
    return this.entries.has(name);
  }

  tensor(name: string): Matrix {
    const entry = this.entry(name);
    const count = entry.shape.reduce((product, size) => product * size);
    return { values: this.floats(entry, 0, count), shape: entry.shape };
  }

  /** The rows of a table, one after another. */
  rows(name: string, rows: number[]): Matrix {
    const entry = this.entry(name);
    const width = entry.shape[1];
    const values = new Float32Array(rows.length * width);
    rows.forEach((row, at) => values.set(this.floats(entry, row * width, width), at * width));
    return { values, shape: [rows.length, width] };
  }

  private entry(name: string): TensorEntry {
    const entry = this.entries.get(name);
    if (entry?.dtype !== 'F32' && entry?.dtype !== 'F16')
      throw new Error(`The model has no tensor "${name}" of 16- or 32-bit floats.`);
    return entry;
  }

  private floats({ dtype, data_offsets: [offset] }: TensorEntry, first: number, count: number): Float32Array {
    const stored = dtype === 'F32' ? new Float32Array(count) : new Uint16Array(count);
    this.read(stored, this.dataStart + offset + first * stored.BYTES_PER_ELEMENT);
    if (stored instanceof Float32Array) return stored;
    const values = new Float32Array(count);
    for (let at = 0; at < count; at++) values[at] = HALF_FLOATS[stored[at]];
    return values;
  }

  private read<View extends NodeJS.ArrayBufferView>(into: View, position: number): View {
    if (readSync(this.file, into, 0, into.byteLength, position) < into.byteLength) {
      throw new Error('The file of weights is cut short.');
    }
    return into;
  }
}
