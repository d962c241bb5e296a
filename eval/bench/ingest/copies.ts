import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { findFiles } from '../../../apps/cli/src/evidence/find-files';

export function filesIn(folder: string): { name: string; bytes: Buffer<ArrayBuffer> }[] {
  return findFiles([folder], () => undefined).map((path) => ({
    name: relative(folder, path),
    bytes: readFileSync(path),
  }));
}

/** Each copy gets trailing line feeds of its own, so that none is recognised as a duplicate. Returns the files in one. */
export function writeCopies(folder: string, target: string, copies: number): number {
  const files = filesIn(folder);
  for (let copy = 0; copy < copies; copy++) {
    for (const { name, bytes } of files) {
      const padded = Buffer.concat([bytes, Buffer.alloc(copy, '\n')]);
      // In a zip file they become its comment, whose length is its last field.
      if (bytes.toString('latin1', 0, 2) === 'PK') padded.writeUInt16LE(copy, bytes.length - 2);
      const path = join(target, String(copy), name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, padded);
    }
  }
  return files.length;
}
