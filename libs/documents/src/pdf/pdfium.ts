/// <reference types="emscripten" />
import { readFileSync } from 'node:fs';
import { init, type WrappedPdfiumModule } from '@embedpdf/pdfium';
import { parseDate } from '../metadata/dates';

/** PDFium's C interface. Its handles and pointers are numbers. */
export type Pdfium = WrappedPdfiumModule;

let loading: Promise<Pdfium> | undefined;

export function loadPdfium(): Promise<Pdfium> {
  const wasm = (): ArrayBuffer =>
    new Uint8Array(readFileSync(require.resolve('@embedpdf/pdfium/pdfium.wasm'))).buffer;
  return (loading ??= init({ wasmBinary: wasm() }).then((api) => {
    api.PDFiumExt_Init();
    return api;
  }));
}

export type DirectCalls = Record<
  | 'FPDFText_GetUnicode'
  | 'FPDFText_GetLooseCharBox'
  | 'FPDFText_GetMatrix'
  | 'FPDFText_GetFontSize'
  | 'FPDFText_GetTextObject'
  | 'FPDFText_HasUnicodeMapError'
  | 'FPDFTextObj_GetFont'
  | 'FPDFTextObj_GetTextRenderMode'
  | 'FPDFPage_GetObject'
  | 'FPDFFormObj_GetObject'
  | 'FPDFPageObj_GetType'
  | 'FPDFPageObj_GetBounds'
  | 'FPDFPath_CountSegments'
  | 'FPDFPath_GetDrawMode',
  (...numbers: number[]) => number
>;

/** The functions that are called for every letter, word or shape, without the wrapper, which costs more than they do. */
export function directCalls(api: Pdfium): DirectCalls {
  return api.pdfium.wasmExports as unknown as DirectCalls;
}

export function withMemory<Result>(
  api: Pdfium,
  sizeBytes: number,
  work: (pointer: number) => Result,
): Result {
  const pointer = api.pdfium.wasmExports.malloc(sizeBytes);
  try {
    return work(pointer);
  } finally {
    api.pdfium.wasmExports.free(pointer);
  }
}

export function copyOut(api: Pdfium, pointer: number, sizeBytes: number): Buffer {
  return Buffer.from(api.pdfium.HEAPU8.subarray(pointer, pointer + sizeBytes));
}

/** Calls a getter twice, as PDFium wants: once for the length, and once for the text. */
export function readString(
  api: Pdfium,
  get: (pointer: number, sizeBytes: number) => number,
  encoding: BufferEncoding = 'utf16le',
): string {
  const sizeBytes = get(0, 0);
  return withMemory(api, sizeBytes, (pointer) =>
    copyOut(api, pointer, get(pointer, sizeBytes)).toString(encoding),
  );
}

/** The day of a date as PDF writes it: D:20240314093000Z. */
export function dayOf(stamp = ''): string | undefined {
  return parseDate(/^(?:D:)?(\d{4})(\d\d)(\d\d)/.exec(stamp)?.slice(1).join('-') ?? '');
}
