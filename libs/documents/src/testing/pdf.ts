import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import sharp from 'sharp';
import { ReaderPool } from '../isolation/reader-pool';

type Page = string | ((pdf: PDFKit.PDFDocument) => void);

/** An A4 PDF. A page is its text, or a function that draws it. */
export async function pdfFile(pages: Page[], options: PDFKit.PDFDocumentOptions = {}) {
  const info = { CreationDate: new Date('2024-03-14'), ...options.info };
  const pdf = new PDFDocument({ size: 'A4', autoFirstPage: false, margin: 0, ...options, info });
  for (const page of pages) {
    pdf.addPage().fontSize(11);
    if (typeof page === 'string') pdf.text(page, 72, 150, { width: 450 });
    else page(pdf);
  }
  pdf.end();
  return buffer(pdf);
}

/** A picture of a page of text, as a scanner would make it. */
export async function scanOf(text: string, font = 'Helvetica') {
  const pool = new ReaderPool();
  const bytes = await pdfFile([(pdf) => pdf.font(font).fontSize(14).text(text, 72, 150, { width: 450 })]);
  return sharp(await pool.renderPage({ name: 'a.pdf', bytes }, 1).finally(() => pool.close()));
}

export function mailFile(
  subject: string,
  body: string,
  attachments: Record<string, string | Uint8Array> = {},
) {
  const parts = Object.entries(attachments).map(
    ([name, content]) =>
      `--cut\nContent-Type: application/octet-stream\nContent-Disposition: attachment; filename="${name}"\n` +
      `Content-Transfer-Encoding: base64\n\n${Buffer.from(content).toString('base64')}\n`,
  );
  return (
    `From: Ida Holm <ida@example.com>\nTo: per@example.com\nDate: Thu, 14 Mar 2024 23:30:00 -0500\nSubject: ${subject}\n` +
    `Content-Type: multipart/mixed; boundary=cut\n\n--cut\nContent-Type: text/plain; charset=utf-8\n\n${body}\n${parts.join('')}--cut--\n`
  );
}
