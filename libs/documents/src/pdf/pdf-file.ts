import type { Sharp } from 'sharp';
import { checkExpansion } from '../limits';
import type { PagedFile, PageText } from '../pages/paged-file';
import { fileName, label } from '../text/clean';
import type { Origin, SourceFile } from '../types';
import { encrypted } from '../unreadable-error';
import { Annotations } from './annotations';
import { Form } from './form';
import { PageFrame } from './page-frame';
import { hideText } from './page-objects';
import { pageContent, type PageContent } from './page-text';
import { copyOut, dayOf, readString, withMemory, type Pdfium } from './pdfium';
import { PicturePicker } from './pictures';
import { render, type Pixels } from './render';

const [PASSWORD_ERROR, SECURITY_ERROR] = [4, 5];
/** Room for the few numbers that PDFium hands back at a time. */
const SCRATCH_BYTES = 32;
/** What programs put there when the author gave no title. */
const PLACEHOLDER_TITLE = /\.\w{2,5}$|^(microsoft \w+ - |untitled|about:blank)|^\P{L}*$/iu;
const PLACEHOLDER_AUTHOR = /^(anonymous|unknown)$/i;

export class PdfFile implements PagedFile {
  readonly pageCount: number;
  private readonly memory: number;
  private readonly handle: number;
  private readonly scratch: number;
  private readonly form: Form;
  private readonly picker: PicturePicker;
  /** The files that are pinned to the pages read so far. */
  private readonly pinned: number[] = [];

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
    this.scratch = api.pdfium.wasmExports.malloc(SCRATCH_BYTES);
    this.form = new Form(api, this.handle);
    this.picker = new PicturePicker(api);
  }

  text(number: number): PageText {
    const { api, scratch } = this;
    const { frame, regions, isGarbled, ...text } = this.content(number);
    const pictures = regions.map((region) => ({
      area: frame.fractions(region),
      width: region.right - region.left,
      draw: () =>
        this.draw(number, (page) => {
          if (!isGarbled) hideText(api, page, scratch);
          return render(api, page, region);
        }),
    }));
    return { ...text, pictures };
  }

  picture(number: number, pixels: number): Promise<Sharp> {
    const { api } = this;
    return this.draw(number, (page) => {
      const [right, bottom] = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)];
      const region = { left: 0, top: 0, right, bottom, scale: pixels / Math.max(right, bottom) };
      return render(api, page, region, true);
    });
  }

  metadata(): Origin {
    const [title, source, created] = ['Title', 'Author', 'CreationDate'].map((tag) =>
      label(
        readString(this.api, (pointer, size) => this.api.FPDF_GetMetaText(this.handle, tag, pointer, size)),
      ),
    );
    return {
      title: PLACEHOLDER_TITLE.test(title ?? '') ? undefined : title,
      source: PLACEHOLDER_AUTHOR.test(source ?? '') ? undefined : source,
      date: dayOf(created),
    };
  }

  attachments(file: SourceFile): SourceFile[] {
    const { api } = this;
    const listed = Array.from({ length: api.FPDFDoc_GetAttachmentCount(this.handle) }, (_, index) =>
      api.FPDFDoc_GetAttachment(this.handle, index),
    );
    const handles = [...new Set([...listed, ...this.pinned])].filter(Boolean);
    const files = withMemory(api, 4, (length) => {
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
    return [...files, ...this.form.data()];
  }

  close(): void {
    this.form.close();
    this.api.FPDF_CloseDocument(this.handle);
    this.api.pdfium.wasmExports.free(this.scratch);
    this.api.pdfium.wasmExports.free(this.memory);
  }

  private content(number: number): PageContent {
    const { api, scratch, picker } = this;
    const { annotations, content } = this.withPage(number, (page) => {
      const taken = new Annotations(api, new PageFrame(api, page, scratch), scratch).read(page, this.form);
      return {
        annotations: taken,
        content: taken.changedPage ? undefined : pageContent(api, page, scratch, taken, picker),
      };
    });
    this.pinned.push(...annotations.attachments);
    return content ?? this.withPage(number, (page) => pageContent(api, page, scratch, annotations, picker));
  }

  private async draw(number: number, paint: (page: number) => Pixels): Promise<Sharp> {
    const { default: sharp } = await import('sharp');
    const { data, width, height } = this.withPage(number, paint);
    return sharp(data, { raw: { width, height, channels: 4 } }).removeAlpha();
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
