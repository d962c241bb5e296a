import { readPages } from '../pages/read-pages';
import { PdfFile } from '../pdf/pdf-file';
import { loadPdfium } from '../pdf/pdfium';
import type { Extraction, OnPage, ReadOptions, SourceFile } from '../types';

export async function read(file: SourceFile, onPage: OnPage, options: ReadOptions): Promise<Extraction> {
  const pdf = await open(file.bytes);
  try {
    return { ...(await readPages(pdf, onPage, options, pdf.metadata())), children: pdf.attachments(file) };
  } finally {
    pdf.close();
  }
}

export async function open(bytes: Uint8Array): Promise<PdfFile> {
  return new PdfFile(await loadPdfium(), bytes);
}
