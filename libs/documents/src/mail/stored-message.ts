import type { PSTAttachment, PSTFile, PSTMessage } from 'pst-extractor';
import type { PSTObject } from 'pst-extractor/dist/PSTObject.class';
import { LIMITS, ORNAMENT_BYTES } from '../limits';
import { UnreadableError } from '../unreadable-error';
import { composeMime } from './compose';
import type { Attachment } from './attachments';
import { outlookAttachment, outlookMessage, type Properties } from './outlook-item';

/** The library's numbers for the named properties of contacts (long ids 0x80..), tasks (0x81..) and appointments (0x82..). */
const NAMED_SETS = [2, 10, 4];
const TYPE = { integer: 0x03, boolean: 0x0b, text: 0x1e, unicode: 0x1f, time: 0x40, binary: 0x102 };

/** The library has public getters for some properties only. */
interface Stored {
  pstTableItems: Map<number, { entryValueType: number; entryValueReference: number }> | null;
  getStringItem(id: number, type?: number, codePage?: string): string;
  getBinaryItem(id: number): Buffer | null;
}

/** An item of a data file as an `.eml`. `spend` hears of each size before that much is read, and may throw. */
export async function storedMessage(
  store: PSTFile,
  item: PSTMessage,
  listener: { spend: (bytes: number) => void; warn: (message: string) => void },
  depth = 0,
): Promise<Uint8Array> {
  const { spend, warn } = listener;
  const propertiesOf = (object: PSTObject): Properties =>
    storedProperties(store, object, item.stringCodepage || 'cp1252');
  const attachmentOf = async (stored: PSTAttachment): Promise<Attachment> => {
    const inner = depth < LIMITS.depth ? stored.embeddedPSTMessage : null;
    if (inner) {
      const bytes = await storedMessage(store, inner, listener, depth + 1);
      return { name: `${inner.subject || 'message'}.eml`, bytes, isInline: false };
    }
    const stream = stored.fileInputStream;
    const size = stream?.length.toNumber() ?? 0;
    spend(size);
    const bytes = Buffer.alloc(size);
    stream?.readCompletely(bytes);
    return outlookAttachment(propertiesOf(stored), bytes);
  };
  const attachments: Attachment[] = [];
  for (let index = 0; index < item.numberOfAttachments; index++) {
    try {
      const attachment = await attachmentOf(item.getAttachment(index));
      if (!attachment.isInline || attachment.bytes.length >= ORNAMENT_BYTES) attachments.push(attachment);
    } catch (error) {
      if (error instanceof UnreadableError) throw error;
      warn(`Attachment ${index + 1} is damaged, and was left out.`);
    }
  }
  if (item.hasAttachments && item.numberOfAttachments === 0)
    warn('Its attachments are not in the data file.');
  const recipients = Array.from({ length: item.numberOfRecipients }, (_, index) => item.getRecipient(index));
  const message = await outlookMessage({
    property: propertiesOf(item),
    recipients: recipients.flatMap((person) => (person ? propertiesOf(person) : [])),
    attachments,
  });
  message.warnings?.forEach(warn);
  spend(1024 + (message.text?.length ?? 0) + (message.html?.length ?? 0));
  // The stored subject starts with the length of its prefix.
  return composeMime({ ...message, subject: item.subject });
}

function storedProperties(store: PSTFile, object: PSTObject, codePage: string): Properties {
  const stored = object as unknown as Stored;
  return (wanted) => {
    const id = wanted < 0x8000 ? wanted : store.getNameToIdMapItem(wanted, NAMED_SETS[(wanted >> 8) & 3]);
    const entry = stored.pstTableItems?.get(id);
    switch (entry?.entryValueType) {
      case TYPE.text:
      case TYPE.unicode:
        return stored.getStringItem(id, 0, codePage);
      case TYPE.binary:
        return stored.getBinaryItem(id) ?? undefined;
      case TYPE.time:
        return object.getDateItem(id);
      case TYPE.integer:
        return entry.entryValueReference;
      case TYPE.boolean:
        return entry.entryValueReference !== 0;
      default:
        return undefined;
    }
  };
}
