import type { Sharp } from 'sharp';
import { checkExpansion } from '../limits';
import { parseDate } from '../metadata/dates';
import type { PagedFile, PageText } from '../pages/paged-file';
import { fileName, label } from '../text/clean';
import type { Origin, SourceFile } from '../types';
import { encrypted } from '../unreadable-error';
import { pageWords } from './page-words';
import { copyOut, readString, withMemory, type Pdfium } from './pdfium';

const [PASSWORD_ERROR, SECURITY_ERROR] = [4, 5];
/** Text boxes, stamps and form fields: what people write onto a finished page. */
const WRITTEN_ANNOTATIONS = [3, 13, 20];
const DRAW_ANNOTATIONS = 0x01;
const RGB_ORDER = 0x10;
const WHITE = 0xffffffff;
/** What programs put there when the author gave no title. */
const PLACEHOLDER_TITLE = /\.\w{2,5}$|^(microsoft \w+ - |untitled|about:blank)|^\P{L}*$/iu;

export class PdfFile implements PagedFile {
  readonly pageCount: number;
  private readonly memory: number;
  private readonly handle: number;

  constructor(
    private readonly api: Pdfium,
    bytes: Uint8Array,
  ) {
    this.memory = api.pdfium.wasmExports.malloc(bytes.length);
    api.pdfium.HEAPU8.set(bytes, this.memory);
    this.handle = api.FPDF_LoadMemDocument(this.memory, bytes.length, '');
    if (!this.handle) {
      api.pdfium.wasmExports.free(this.memory);
      const isLocked = [PASSWORD_ERROR, SECURITY_ERROR].includes(api.FPDF_GetLastError());
      throw isLocked ? encrypted() : new Error('it is damaged or cut short.');
    }
    this.pageCount = api.FPDF_GetPageCount(this.handle);
  }

  text(number: number): PageText {
    const plain = this.withPage(number, (page) =>
      this.mergeAnnotations(page) ? undefined : pageWords(this.api, page),
    );
    return plain ?? this.withPage(number, (page) => pageWords(this.api, page));
  }

  async picture(number: number, pixels: number): Promise<Sharp> {
    const { default: sharp } = await import('sharp');
    const { api } = this;
    return this.withPage(number, (page) => {
      const sides = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)];
      const [width, height] = sides.map((side) => Math.ceil((side * pixels) / Math.max(...sides)));
      const bitmap = api.FPDFBitmap_Create(width, height, 0);
      api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
      api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, DRAW_ANNOTATIONS | RGB_ORDER);
      const data = copyOut(api, api.FPDFBitmap_GetBuffer(bitmap), width * height * 4);
      api.FPDFBitmap_Destroy(bitmap);
      return sharp(data, { raw: { width, height, channels: 4 } }).removeAlpha();
    });
  }

  metadata(): Origin {
    const [title, source, created] = ['Title', 'Author', 'CreationDate'].map((tag) =>
      label(
        readString(this.api, (pointer, size) => this.api.FPDF_GetMetaText(this.handle, tag, pointer, size)),
      ),
    );
    const day = /^(?:D:)?(\d{4})(\d\d)(\d\d)/
      .exec(created ?? '')
      ?.slice(1)
      .join('-');
    return {
      title: PLACEHOLDER_TITLE.test(title ?? '') ? undefined : title,
      source,
      date: parseDate(day ?? ''),
    };
  }

  attachments(file: SourceFile): SourceFile[] {
    const { api } = this;
    const handles = Array.from({ length: api.FPDFDoc_GetAttachmentCount(this.handle) }, (_, index) =>
      api.FPDFDoc_GetAttachment(this.handle, index),
    );
    return withMemory(api, 4, (length) => {
      const sizes = handles.map((handle) =>
        api.FPDFAttachment_GetFile(handle, 0, 0, length) ? api.pdfium.HEAPU32[length / 4] : 0,
      );
      checkExpansion(file, sizes);
      return handles.map((handle, index) => ({
        name: fileName(readString(api, (pointer, size) => api.FPDFAttachment_GetName(handle, pointer, size))),
        bytes: withMemory(api, sizes[index], (pointer) => {
          api.FPDFAttachment_GetFile(handle, pointer, sizes[index], length);
          return copyOut(api, pointer, sizes[index]);
        }),
      }));
    });
  }

  close(): void {
    this.api.FPDF_CloseDocument(this.handle);
    this.api.pdfium.wasmExports.free(this.memory);
  }

  /** Makes what was written onto a page part of its text, from the next time that the page is loaded. */
  private mergeAnnotations(page: number): boolean {
    const { api } = this;
    for (let index = api.FPDFPage_GetAnnotCount(page) - 1; index >= 0; index--) {
      const annotation = api.FPDFPage_GetAnnot(page, index);
      const isWritten = WRITTEN_ANNOTATIONS.includes(api.FPDFAnnot_GetSubtype(annotation));
      api.FPDFPage_CloseAnnot(annotation);
      if (isWritten) return api.FPDFPage_Flatten(page, 0) === 1;
    }
    return false;
  }

  private withPage<Result>(number: number, work: (page: number) => Result): Result {
    const page = this.api.FPDF_LoadPage(this.handle, number - 1);
    if (!page) throw new Error('it is damaged.');
    try {
      return work(page);
    } finally {
      this.api.FPDF_ClosePage(page);
    }
  }
}
