import { CASE_FILE_VERSION, caseFileSchema } from '@trails/contracts';
import { caseFileToDocument } from '@trails/graph';
import type { Extraction } from '../types';
import { UnreadableError } from '../unreadable-error';

export function readCaseFile(value: Record<string, unknown>): Extraction {
  if (typeof value.version === 'number' && value.version > CASE_FILE_VERSION) {
    throw new UnreadableError(
      'unsupported',
      `This case file has version ${value.version}, and this release reads version ${CASE_FILE_VERSION}. Upgrade to open it.`,
    );
  }
  const parsed = caseFileSchema.safeParse(value);
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    throw new UnreadableError('malformed', `The case file is wrong at ${path.join('.')}: ${message}.`);
  }
  const { passages, links } = caseFileToDocument('', parsed.data);
  return { text: passages.map((passage) => passage.text).join('\n\n'), passages, links };
}
