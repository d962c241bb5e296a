import { isUtf8 } from 'node:buffer';

/** Bytes to text. The detector and its tables load only for a file that needs them. */
export async function decode(bytes: Uint8Array): Promise<string> {
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  const { detect } = await import('chardet');
  const { legacyHookDecode } = await import('@exodus/bytes/encoding.js');
  return legacyHookDecode(bytes, detect(bytes) ?? undefined);
}
