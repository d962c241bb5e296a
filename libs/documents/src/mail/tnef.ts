import { decode } from '../text/decode';
import type { Attachment } from './attachments';
import { fileTime } from './outlook-details';
import { outlookAttachment, PROPERTY, type OutlookItem } from './outlook-item';

type Values = Map<number, unknown>;

const ATTRIBUTE = { attachment: 0x9002, messageValues: 0x9003, recipients: 0x9004, attachmentValues: 0x9005 };
/** Attributes from before there were properties, and the property that each stands for. */
const OLD_TEXTS = new Map([
  [0x8004, PROPERTY.subject],
  [0x8008, PROPERTY.messageClass],
  [0x800c, PROPERTY.body],
  [0x8010, PROPERTY.shortFileName],
]);
const OLD_ATTACHMENT_DATA = 0x800f;
const CODE_PAGE = 0x9007;
const TYPE = {
  boolean: 0x0b,
  object: 0x0d,
  text: 0x1e,
  unicode: 0x1f,
  time: 0x40,
  binary: 0x102,
  list: 0x1000,
};
const COUNTED_TYPES = [TYPE.object, TYPE.text, TYPE.unicode, TYPE.binary];
const EIGHT_BYTE_TYPES = [0x05, 0x06, 0x07, 0x14, TYPE.time];
const GUID_BYTES = 16;

class Cursor {
  private at = 0;

  constructor(private readonly bytes: Buffer) {}

  get left(): number {
    return this.bytes.length - this.at;
  }

  take(length: number): Buffer {
    if (length > this.left) throw new RangeError('it ends too soon');
    return this.bytes.subarray(this.at, (this.at += length));
  }

  number(length = 4): number {
    return this.take(length).readUIntLE(0, length);
  }

  /** Counted bytes, padded to a multiple of four. */
  counted(): Buffer {
    const bytes = this.take(this.number());
    this.take(Math.min(this.left, -bytes.length & 3));
    return bytes;
  }
}

/** Text in the sender's code page, which is known only once the whole file has been seen. */
class LegacyText {
  constructor(readonly bytes: Buffer) {}
}

/** Reads a `winmail.dat` (MS-OXTNEF): the body and attachments that Outlook wraps up for other Outlooks. */
export async function readTnef(bytes: Uint8Array): Promise<OutlookItem> {
  const message: Values = new Map();
  const recipients: Values[] = [];
  const attachments: Values[] = [];
  const warnings: string[] = [];
  let codePage = 0;
  const file = new Cursor(Buffer.from(bytes.subarray(6)));
  // Some gateways add a line end.
  while (file.left > 2) {
    try {
      const [level, id] = [file.number(1), file.number() & 0xffff];
      const data = new Cursor(file.take(file.number()));
      file.take(Math.min(2, file.left));
      if (id === ATTRIBUTE.attachment) attachments.push(new Map());
      const values = (level === 2 && attachments.at(-1)) || message;
      const oldText = OLD_TEXTS.get(id);
      if (oldText) values.set(oldText, values.get(oldText) ?? new LegacyText(data.take(data.left)));
      else if (id === OLD_ATTACHMENT_DATA) values.set(PROPERTY.attachmentData, data.take(data.left));
      else if (id === CODE_PAGE) codePage = data.number();
      else if (id === ATTRIBUTE.messageValues || id === ATTRIBUTE.attachmentValues) readValues(data, values);
      else if (id === ATTRIBUTE.recipients) {
        for (let rows = data.number(); rows > 0; rows--) recipients.push(readValues(data, new Map()));
      }
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      warnings.push('Its winmail.dat is damaged, and a part of it was left out.');
      break;
    }
  }
  for (const values of [message, ...recipients, ...attachments]) {
    for (const [id, value] of values) {
      if (value instanceof LegacyText)
        values.set(id, (await legacyText(value.bytes, codePage)).replace(/\0+$/, ''));
    }
  }
  return {
    property: (id) => message.get(id),
    recipients: recipients.map((values) => (id) => values.get(id)),
    attachments: attachments.map(attachmentOf),
    warnings,
  };
}

async function legacyText(bytes: Buffer, codePage: number): Promise<string> {
  const { decodePage, isKnownPage } = await import('../rtf/code-pages');
  return isKnownPage(codePage) ? decodePage(bytes, codePage) : decode(bytes);
}

function attachmentOf(values: Values): Attachment {
  const data = values.get(PROPERTY.attachmentData);
  return outlookAttachment((id) => values.get(id), data instanceof Uint8Array ? data : undefined);
}

function readValues(data: Cursor, values: Values): Values {
  for (let count = data.number(); count > 0; count--) {
    const [tag, number] = [data.number(2), data.number(2)];
    const id = number >= 0x8000 ? longId(data) : number;
    const type = tag & ~TYPE.list;
    const isCounted = COUNTED_TYPES.includes(type);
    const size = type === 0x48 ? GUID_BYTES : EIGHT_BYTE_TYPES.includes(type) ? 8 : 4;
    for (let left = isCounted || tag !== type ? data.number() : 1; left > 0; left--) {
      const bytes = isCounted ? data.counted() : data.take(size);
      if (id !== undefined) values.set(id, valueOf(type, bytes));
    }
  }
  return values;
}

function longId(data: Cursor): number | undefined {
  const set = data.take(GUID_BYTES).readUInt32LE();
  const id = data.number() === 0 ? data.number() : void data.counted();
  return set >= 0x62002 && set <= 0x62004 ? id : undefined;
}

function valueOf(type: number, bytes: Buffer): unknown {
  if (type === TYPE.unicode) return bytes.toString('utf16le').replace(/\0+$/, '');
  if (type === TYPE.text) return new LegacyText(bytes);
  if (type === TYPE.time) return fileTime(bytes);
  if (type === TYPE.boolean) return bytes[0] !== 0;
  // An attached message is a winmail.dat of its own, after the id of its interface.
  if (type === TYPE.object) return bytes.subarray(GUID_BYTES);
  return type === TYPE.binary ? bytes : bytes.readUInt32LE();
}
