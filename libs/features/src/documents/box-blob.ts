import type { Box } from '@trails/contracts';
import { Refusal } from '../core';

const VERSION = 1;

/** For each of a document's fragments, in order, the boxes that it fills on its page. */
export function encodeBoxes(boxes: Box[][]): Uint8Array {
  return Buffer.from(JSON.stringify({ version: VERSION, boxes }));
}

export function decodeBoxes(bytes: Uint8Array): Box[][] {
  const { version, boxes } = JSON.parse(Buffer.from(bytes).toString()) as { version: number; boxes: Box[][] };
  if (version > VERSION)
    throw new Refusal(409, 'This document was stored by a newer release. Upgrade to open it.');
  return boxes;
}
