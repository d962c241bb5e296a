import type { Note } from '../office/blocks';
import type { Enclosures } from '../office/enclosures';
import { sheetMargin, type SheetExtras } from './add-sheet';

const RECORDS = {
  sheet: 0x85,
  header: 0x14,
  footer: 0x15,
  object: 0x5d,
  text: 0x1b6,
  more: 0x3c,
  lock: 0x2f,
};
const OBJECTS = { picture: 8, tick: 11, radio: 12, note: 25 };

function textOf(data: Buffer): string {
  return data.toString(data[0] & 1 ? 'utf16le' : 'latin1', 1);
}

/** The text boxes, headers and footers in the stream of an Excel 97 to 2003 file, by the name of the sheet. */
export function oldSheetExtras(stream: Buffer, enclosures: Enclosures): Map<string, SheetExtras> {
  const extras = new Map<string, SheetExtras>();
  const starts = new Map<number, Note[]>();
  let notes: Note[] = [];
  let objectType = 0;
  let box: { note: Note; length: number } | undefined;
  for (let at = 0; at + 4 <= stream.length;) {
    notes = starts.get(at) ?? notes;
    const type = stream.readUInt16LE(at);
    const data = stream.subarray(at + 4, (at += 4 + stream.readUInt16LE(at + 2)));
    if (type === RECORDS.lock) break;
    if (type === RECORDS.sheet && data.length > 8) {
      const own: Note[] = [];
      extras.set(textOf(data.subarray(7)), { notes: own });
      starts.set(data.readUInt32LE(), own);
    } else if (type === RECORDS.header || type === RECORDS.footer) {
      notes.push(...sheetMargin(type === RECORDS.header ? 'header' : 'footer', textOf(data.subarray(2))));
    } else if (type === RECORDS.object) {
      objectType = data[4];
      if (objectType === OBJECTS.picture)
        enclosures.warn('Its pictures were not read. Save it as .xlsx to have them read.');
      if (objectType === OBJECTS.tick || objectType === OBJECTS.radio)
        enclosures.warn('The ticks of its form controls were not read.');
    } else if (type === RECORDS.text && objectType !== OBJECTS.note && data.length >= 12) {
      box = { note: { part: 'text box', text: '' }, length: data.readUInt16LE(10) };
      notes.push(box.note);
    } else if (type === RECORDS.more && box && box.note.text.length < box.length)
      box.note.text += textOf(data);
  }
  return extras;
}
