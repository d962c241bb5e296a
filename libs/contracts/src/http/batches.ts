export const BATCH_LIMITS = { files: 100, bytes: 8 * 2 ** 20 };

/** Splits files into requests, in order. A file above the byte limit travels alone. */
export function toBatches<Item extends { content: { size: number } }>(files: Item[]): Item[][] {
  const batches: Item[][] = [];
  let bytes = 0;
  for (const file of files) {
    const last = batches.at(-1);
    if (last && last.length < BATCH_LIMITS.files && bytes + file.content.size <= BATCH_LIMITS.bytes) {
      last.push(file);
      bytes += file.content.size;
    } else {
      batches.push([file]);
      bytes = file.content.size;
    }
  }
  return batches;
}
