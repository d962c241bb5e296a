import { Parser } from 'htmlparser2';
import { holds, type Rectangle, type Word } from '../pages/geometry';
import type { Note } from '../pages/paged-file';
import { clean, label, singleLine } from '../text/clean';
import type { Field } from './fields';
import type { Form } from './form';
import type { PageFrame } from './page-frame';
import { dayOf, readString, type Pdfium } from './pdfium';

const [LINK, TEXT_BOX, STRIKE_OUT, STAMP, CARET, INK, POPUP, FILE] = [2, 3, 12, 13, 14, 15, 16, 17];
const [WIDGET, WATERMARK, REDACTION] = [20, 24, 28];
/** Highlights and lines under or through text. */
const MARKS_TEXT = [9, 10, 11, STRIKE_OUT, REDACTION];
const MEDIA = [18, 19, 21, 25, 26];
const HIDDEN_FLAG = 2;
/** The length of an empty string, as PDFium counts it. */
const EMPTY_BYTES = 2;
const MAX_QUOTED_CHARS = 300;
/** These say something even where nobody wrote a comment on them. */
const MEANINGS = new Map([
  [STRIKE_OUT, 'Struck out'],
  [REDACTION, 'Marked for redaction'],
]);
const KINDS = new Map([
  [TEXT_BOX, 'Text box'],
  [STAMP, 'Stamp'],
  [CARET, 'Insertion'],
  [FILE, 'Attachment'],
  ...MEANINGS,
]);

interface Remark {
  subtype: number;
  contents: string;
  author?: string;
  date?: string;
  box: Rectangle;
  /** The text that it marks, line by line. */
  marked: Rectangle[];
}

/** What people added to a finished page. Rectangles are in points, as the page is shown. */
export class Annotations {
  readonly fields: Field[] = [];
  readonly omissions: string[] = [];
  /** Handles of the files that are pinned to the page, which last as long as the document. */
  readonly attachments: number[] = [];
  /** Whether the page must be loaded again, because text boxes and stamps have become part of it. */
  changedPage = false;
  private readonly remarks: Remark[] = [];

  constructor(
    private readonly api: Pdfium,
    private readonly frame: PageFrame,
    private readonly scratch: number,
  ) {}

  read(page: number, form: Form): this {
    const { api } = this;
    const each = <Result>(work: (annotation: number) => Result): Result[] =>
      Array.from({ length: api.FPDFPage_GetAnnotCount(page) }, (_, index) => {
        const annotation = api.FPDFPage_GetAnnot(page, index);
        const result = work(annotation);
        api.FPDFPage_CloseAnnot(annotation);
        return result;
      });
    const subtypes = each((annotation) => api.FPDFAnnot_GetSubtype(annotation));
    if (subtypes.every((subtype) => subtype === LINK)) return this;
    const takeAll = (): boolean[] => each((annotation) => this.take(annotation, form));
    const drawn = subtypes.includes(WIDGET) ? form.onPage(page, takeAll) : takeAll();
    if (!drawn.includes(true)) return this;
    for (let index = drawn.length - 1; index >= 0; index--)
      if (!drawn[index]) api.FPDFPage_RemoveAnnot(page, index);
    this.changedPage = api.FPDFPage_Flatten(page, 0) === 1;
    return this;
  }

  notes(words: Word[]): Note[] {
    return this.remarks.flatMap(({ subtype, contents, author, date, box, marked }) => {
      const areas = marked.map((line) => this.frame.fractions(line));
      const under = words
        .filter(({ shown }) => areas.some((area) => holds(area, shown)))
        .map(({ text }) => text)
        .join(' ');
      const quoted =
        under.length > MAX_QUOTED_CHARS && !MEANINGS.has(subtype)
          ? `${under.slice(0, MAX_QUOTED_CHARS)}…`
          : under;
      const lead = `${KINDS.get(subtype) ?? 'Comment'}${author ? ` by ${author}` : ''}`;
      const [about, said] =
        quoted && MEANINGS.has(subtype)
          ? ['', `“${quoted}” ${contents}`.trim()]
          : [quoted && ` on “${quoted}”`, contents];
      return said
        ? [{ text: `${lead}${about}: ${said}`, author, date, shown: this.frame.fractions(box) }]
        : [];
    });
  }

  /** Returns whether the annotation's drawing is to be read as part of the page. */
  private take(annotation: number, form: Form): boolean {
    const { api } = this;
    const subtype = api.FPDFAnnot_GetSubtype(annotation);
    if (subtype === LINK || subtype === POPUP) return false;
    api.FPDFAnnot_GetRect(annotation, this.scratch);
    const box = this.scratchBox(2);
    const isShown = !(api.FPDFAnnot_GetFlags(annotation) & HIDDEN_FLAG) && this.frame.shows(box);
    const isDrawn = isShown && api.FPDFAnnot_GetAP(annotation, 0, 0, 0) > EMPTY_BYTES;
    if (subtype === WIDGET) {
      const entry = form.entry(annotation);
      if (entry?.text && isShown) this.fields.push({ ...box, ...entry });
      else if (entry && entry.text.length > 1)
        this.omissions.push('Form fields that are not shown were left out:');
      return isDrawn && !entry;
    }
    if (subtype === FILE) this.attachments.push(api.FPDFAnnot_GetFileAttachment(annotation));
    if (subtype === INK) this.omissions.push('Marks that were drawn by hand were not read:');
    if (MEDIA.includes(subtype)) this.omissions.push('Sound, video or a model was not read:');
    if (isDrawn && (subtype === TEXT_BOX || subtype === WATERMARK)) return true;
    // A note in the margin belongs to its page, even if the margin was cropped. A mark on text goes with that text.
    if (isShown || !MARKS_TEXT.includes(subtype)) this.addRemark(annotation, subtype, box);
    return isDrawn && subtype === STAMP;
  }

  private addRemark(annotation: number, subtype: number, box: Rectangle): void {
    const { api } = this;
    const get = (key: string): string =>
      clean(
        readString(api, (pointer, size) => api.FPDFAnnot_GetStringValue(annotation, key, pointer, size)),
      ).trim();
    const count = MARKS_TEXT.includes(subtype) ? api.FPDFAnnot_CountAttachmentPoints(annotation) : 0;
    const marked = Array.from({ length: count }, (_, index) => {
      api.FPDFAnnot_GetAttachmentPoints(annotation, index, this.scratch);
      return this.scratchBox(4);
    });
    if (count === 0 && MARKS_TEXT.includes(subtype)) marked.push(box);
    // A stamp from a viewer's own set is named for what it says, as in "NotApproved".
    const stamp =
      subtype === STAMP
        ? /^(?:S[BH])?((?:[A-Z][a-z]+)+)$/.exec(get('Name'))?.[1].replace(/\B(?=[A-Z])/g, ' ')
        : '';
    const contents = (get('Contents') || plainText(get('RC')) || (stamp ?? '')).replace(/\n\s*\n/g, '\n');
    this.remarks.push({
      subtype,
      contents,
      author: label(get('T')),
      date: dayOf(get('CreationDate') || get('M')),
      box,
      marked,
    });
  }

  /** The rectangle around the points that PDFium has just written. */
  private scratchBox(points: number): Rectangle {
    const floats = [...this.api.pdfium.HEAPF32.subarray(this.scratch / 4, this.scratch / 4 + 2 * points)];
    const [xs, ys] = [0, 1].map((axis) => floats.filter((_, at) => at % 2 === axis));
    return this.frame.rectangle(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
  }
}

function plainText(markup: string): string {
  let text = '';
  new Parser({
    ontext: (part) => (text += part),
    onclosetag: (name) => (text += name === 'span' ? '' : ' '),
  }).end(markup);
  return singleLine(text);
}
