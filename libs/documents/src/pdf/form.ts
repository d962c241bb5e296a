import { Parser } from 'htmlparser2';
import { singleLine } from '../text/clean';
import type { SourceFile } from '../types';
import type { Field } from './fields';
import { copyOut, readString, withMemory, type Pdfium } from './pdfium';
import { TICKED, UNTICKED } from './ticks';

const [PUSH_BUTTON, CHECK_BOX, RADIO_BUTTON, COMBO_BOX, LIST_BOX, TEXT_FIELD] = [1, 2, 3, 4, 5, 6];
const PASSWORD_FLAG = 1 << 13;
/** A form whose pages are made from XML by the viewer. Its own pages only say that a viewer is needed. */
const DYNAMIC_FORM = 2;

type Entry = Pick<Field, 'text' | 'named'>;

/** The fields of a document's form. Their values count, since what is drawn may be cut short, stale or missing. */
export class Form {
  private info = 0;
  private handle = 0;

  constructor(
    private readonly api: Pdfium,
    private readonly document: number,
  ) {}

  /** Lets `work` ask for the fields of a loaded page. */
  onPage<Result>(page: number, work: () => Result): Result {
    const { api } = this;
    this.info ||= api.PDFiumExt_OpenFormFillInfo();
    this.handle ||= api.PDFiumExt_InitFormFillEnvironment(this.document, this.info);
    api.FORM_OnAfterLoadPage(page, this.handle);
    try {
      return work();
    } finally {
      api.FORM_OnBeforeClosePage(page, this.handle);
    }
  }

  /** Undefined where only the field's drawing can tell, as for a signature. The text is empty if nothing was entered. */
  entry(widget: number): Entry | undefined {
    const { api, handle } = this;
    const type = api.FPDFAnnot_GetFormFieldType(handle, widget);
    const get = (getter: Pdfium['FPDFAnnot_GetFormFieldName']): string =>
      singleLine(readString(api, (pointer, size) => getter(handle, widget, pointer, size)));
    const name = get(api.FPDFAnnot_GetFormFieldAlternateName) || get(api.FPDFAnnot_GetFormFieldName);
    const value = get(api.FPDFAnnot_GetFormFieldValue);
    if (type === CHECK_BOX || type === RADIO_BUTTON) {
      const choice = get(api.FPDFAnnot_GetFormFieldExportValue);
      const state = singleLine(
        readString(api, (pointer, size) => api.FPDFAnnot_GetStringValue(widget, 'AS', pointer, size)),
      );
      const text = (state ? state !== 'Off' : value === choice && value !== 'Off') ? TICKED : UNTICKED;
      return { text, named: `${text} ${name}${type === RADIO_BUTTON ? `: ${choice}` : ''}` };
    }
    const isSecret = type === TEXT_FIELD && api.FPDFAnnot_GetFormFieldFlags(handle, widget) & PASSWORD_FLAG;
    if (type === PUSH_BUTTON || isSecret) return { text: '' };
    const text = type === LIST_BOX || type === COMBO_BOX ? this.chosen(widget) || value : value;
    return text || type === LIST_BOX ? { text, named: name ? `${name}: ${text}` : text } : undefined;
  }

  /** The data of a dynamic form, as a file of its own with a line for each value. */
  data(): SourceFile[] {
    const { api, document } = this;
    if (api.FPDF_GetFormType(document) !== DYNAMIC_FORM) return [];
    const packets = Array.from({ length: api.FPDF_GetXFAPacketCount(document) }, (_, index) =>
      withMemory(api, 4, (length) => {
        const size = api.FPDF_GetXFAPacketContent(document, index, 0, 0, length)
          ? api.pdfium.HEAPU32[length / 4]
          : 0;
        return withMemory(api, size, (pointer) => {
          api.FPDF_GetXFAPacketContent(document, index, pointer, size, length);
          return copyOut(api, pointer, size).toString();
        });
      }),
    );
    const text = valuesIn(packets.join(''));
    return text ? [{ name: 'form data.txt', bytes: Buffer.from(text) }] : [];
  }

  close(): void {
    if (this.handle) this.api.PDFiumExt_ExitFormFillEnvironment(this.handle);
    if (this.info) this.api.PDFiumExt_CloseFormFillInfo(this.info);
  }

  /** The options as they are shown, and not the codes that the form keeps for them. */
  private chosen(widget: number): string {
    const { api, handle } = this;
    const options = Array.from({ length: api.FPDFAnnot_GetOptionCount(handle, widget) }, (_, index) => index);
    return options
      .filter((index) => api.FPDFAnnot_IsOptionSelected(handle, widget, index))
      .map((index) =>
        singleLine(
          readString(api, (pointer, size) =>
            api.FPDFAnnot_GetOptionLabel(handle, widget, index, pointer, size),
          ),
        ),
      )
      .join(', ');
  }
}

function valuesIn(xml: string): string {
  const [names, lines]: string[][] = [[], []];
  let value = '';
  const onclosetag = (): void => {
    const name = names.pop();
    if (value.trim() && names.includes('xfa:data')) lines.push(`${name}: ${singleLine(value)}`);
    value = '';
  };
  const handlers = {
    onopentagname: (name: string) => names.push(name),
    ontext: (text: string) => (value += text),
    onclosetag,
  };
  new Parser(handlers, { xmlMode: true }).end(xml);
  return lines.join('\n');
}
