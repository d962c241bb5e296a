import { closeSync, openSync, readSync } from 'node:fs';

interface TensorEntry {
  dtype: string;
  shape: number[];
  data_offsets: [start: number, end: number];
}

export interface Matrix {
  values: Float32Array;
  shape: number[];
}

const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;
const HEADER_LENGTH_BYTES = 8;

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
    this.entries = new Map(entries.map(([name, entry]) => [name.replace(/^(bert|deberta)\./, ''), entry]));
    this.dataStart = HEADER_LENGTH_BYTES + headerBytes;
  }

  has(name: string): boolean {
    return this.entries.has(name);
  }

  tensor(name: string): Matrix {
    const { shape, data_offsets: offsets } = this.entry(name);
    const values = new Float32Array((offsets[1] - offsets[0]) / FLOAT_BYTES);
    return { values: this.read(values, this.dataStart + offsets[0]), shape };
  }

  /** The rows of a table, one after another. */
  rows(name: string, rows: number[]): Matrix {
    const { shape, data_offsets: offsets } = this.entry(name);
    const width = shape[1];
    const values = new Float32Array(rows.length * width);
    rows.forEach((row, at) => {
      const position = this.dataStart + offsets[0] + row * width * FLOAT_BYTES;
      this.read(values.subarray(at * width, (at + 1) * width), position);
    });
    return { values, shape: [rows.length, width] };
  }

  close(): void {
    closeSync(this.file);
  }

  private entry(name: string): TensorEntry {
    const entry = this.entries.get(name);
    if (entry?.dtype !== 'F32') throw new Error(`The model has no 32-bit tensor "${name}".`);
    return entry;
  }

  private read<View extends NodeJS.ArrayBufferView>(into: View, position: number): View {
    if (readSync(this.file, into, 0, into.byteLength, position) < into.byteLength) {
      throw new Error('The file of weights is cut short.');
    }
    return into;
  }
}
