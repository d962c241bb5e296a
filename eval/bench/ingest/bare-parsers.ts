// Hands each file of a folder to the library that parses it, once, and does nothing with the result.
import { isUtf8 } from 'node:buffer';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import type { Worker } from 'tesseract.js';
import { loadPdfium, withMemory } from '../../../libs/documents/src/pdf/pdfium';

let ocr: Worker | undefined;

async function text(bytes: Buffer): Promise<string> {
  if (isUtf8(bytes)) return bytes.toString();
  const [{ detect }, { legacyHookDecode }] = await Promise.all([
    import('chardet'),
    import('@exodus/bytes/encoding.js'),
  ]);
  return legacyHookDecode(bytes, detect(bytes) ?? undefined);
}

async function picture(bytes: Buffer): Promise<unknown> {
  const langPath = join(dirname(require.resolve('@tesseract.js-data/eng')), '4.0.0_best_int');
  ocr ??= await (await import('tesseract.js')).createWorker('eng', 1, { langPath, cacheMethod: 'none' });
  return ocr.recognize(bytes);
}

async function pdf(bytes: Buffer): Promise<void> {
  const api = await loadPdfium();
  withMemory(api, bytes.length, (memory) => {
    api.pdfium.HEAPU8.set(bytes, memory);
    const file = api.FPDF_LoadMemDocument(memory, bytes.length, '');
    for (let index = 0; index < api.FPDF_GetPageCount(file); index++) {
      const page = api.FPDF_LoadPage(file, index);
      const words = api.FPDFText_LoadPage(page);
      const count = api.FPDFText_CountChars(words);
      withMemory(api, 2 * count + 2, (out) => api.FPDFText_GetText(words, 0, count, out));
      api.FPDFText_ClosePage(words);
      api.FPDF_ClosePage(page);
    }
    api.FPDF_CloseDocument(file);
  });
}

const PARSERS: Record<string, (bytes: Buffer) => Promise<unknown>> = {
  '.pdf': pdf,
  '.jpg': picture,
  '.png': picture,
  '.docx': async (bytes) => {
    const [{ unzipSync, strFromU8 }, { parseDocument }] = [
      await import('fflate'),
      await import('htmlparser2'),
    ];
    const parts = unzipSync(bytes, { filter: ({ name }) => /^word\/\w+\.xml$/.test(name) });
    return Object.values(parts).map((part) => parseDocument(strFromU8(part), { xmlMode: true }));
  },
  '.xlsx': async (bytes) => (await import('@e965/xlsx')).read(bytes, { dense: true }),
  '.csv': async (bytes) => (await import('papaparse')).default.parse(await text(bytes)),
  '.html': async (bytes) => (await import('htmlparser2')).parseDocument(await text(bytes)),
  '.md': async (bytes) => (await import('marked')).lexer(await text(bytes)),
  '.eml': async (bytes) => (await import('postal-mime')).default.parse(bytes),
};

async function main(folder: string): Promise<void> {
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (entry.isFile())
      await (PARSERS[extname(entry.name)] ?? text)(readFileSync(join(entry.parentPath, entry.name)));
  }
  await ocr?.terminate();
}

void main(process.argv[2]);
