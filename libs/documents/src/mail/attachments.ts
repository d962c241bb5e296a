import { ORNAMENT_BYTES } from '../limits';
import { fileName } from '../text/clean';
import type { SourceFile } from '../types';

export interface Attachment {
  name?: string | null;
  /** Its media type. */
  type?: string;
  bytes: Uint8Array;
  /** An image that is shown inside the text. */
  isInline: boolean;
}

/** What only signs a message, or describes a file to a Mac. */
const NO_CONTENT = /(pkcs7|pgp)-signature$|^application\/(applefile|pgp-encrypted)$|^smime\.p7s$/i;
const SEALED = /pkcs7-mime$|rpmsg|^smime\.p7m$|^encrypted\.asc$/i;
export const SEALED_WARNING =
  'Its content is encrypted or sealed by a signature, and was not read. Open it in a mail program and save it as plain mail.';

export function attachedFiles(attachments: Attachment[], warn: (message: string) => void): SourceFile[] {
  return attachments
    .filter(({ isInline, bytes }) => !isInline || bytes.length >= ORNAMENT_BYTES)
    .flatMap(({ name, type = '', bytes }, index) => {
      const is = (pattern: RegExp): boolean => pattern.test(type) || pattern.test(name ?? '');
      const file = { name: fileName(name || `attachment ${index + 1}`), bytes };
      if (is(NO_CONTENT)) return [];
      // Outlook keeps a message that is only signed under the same name, and that one can be read.
      if (is(SEALED) && !/^[\w-]+: /.test(Buffer.from(bytes.subarray(0, 40)).toString()))
        warn(SEALED_WARNING);
      else if (bytes.length === 0)
        warn(`The attachment ${file.name} is empty, or was not saved with the message.`);
      else return file;
      return [];
    });
}
