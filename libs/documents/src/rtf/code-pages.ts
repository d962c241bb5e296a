import { TextDecoder } from '@exodus/bytes/encoding.js';

/** A font's `\fcharset`, where it differs from the document's code page. */
export const CHARSET_PAGES: Partial<Record<number, number>> = {
  ...{ 77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258 },
  ...{ 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250 },
};

const LABELS: Partial<Record<number, string>> = {
  ...{ 866: 'ibm866', 932: 'shift_jis', 936: 'gbk', 949: 'euc-kr', 950: 'big5' },
  ...{ 10000: 'macintosh', 20127: 'ascii', 28591: 'latin1', 65001: 'utf-8' },
};

const decoders = new Map<number, InstanceType<typeof TextDecoder>>();

export function isKnownPage(page: number): boolean {
  return page in LABELS || page === 874 || (page >= 1250 && page <= 1258);
}

export function decodePage(bytes: Uint8Array, page: number): string {
  const decoder = decoders.get(page) ?? new TextDecoder(LABELS[page] ?? `windows-${page}`);
  decoders.set(page, decoder);
  return decoder.decode(bytes);
}
