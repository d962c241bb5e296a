import { isUtf8 } from 'node:buffer';

/** Bytes to text. The detector and its tables load only for a file that needs them. */
export async function decode(bytes: Uint8Array): Promise<string> {
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  const { detect } = await import('chardet');
  const { legacyHookDecode } = await import('@exodus/bytes/encoding.js');
  return legacyHookDecode(bytes, isMostlyUtf8(bytes) ? 'utf-8' : (detect(bytes) ?? undefined));
}

/** Other encodings seldom form a UTF-8 sequence by chance, but the detector gives up on UTF-8 at one stray byte in ten. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes);
  let lead = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) lead += code === 0xfffd ? -1 : 1;
  }
  return lead >= 0;
}
