import { CASE_FILE_VERSION, caseFileSchema } from '@trails/contracts';
import { caseFileToDocument } from '@trails/graph';
import { clean } from '../text/clean';
import type { Extraction } from '../types';
import { UnreadableError } from '../unreadable-error';

export function readCaseFile(value: Record<string, unknown>): Extraction {
  if (typeof value.version === 'number' && value.version > CASE_FILE_VERSION) {
    throw new UnreadableError(
      'unsupported',
      `This case file has version ${value.version}, and this release reads version ${CASE_FILE_VERSION}. Upgrade to open it.`,
    );
  }
  const parsed = caseFileSchema.safeParse(
    JSON.parse(JSON.stringify(value), (_, inner: unknown) =>
      typeof inner === 'string' ? clean(inner) : (inner ?? undefined),
    ),
  );
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    const fault = path.at(-1) === 'date' ? 'write the date as YYYY-MM-DD' : message;
    throw new UnreadableError('malformed', `The case file is wrong at ${path.join('.')}: ${fault}.`);
  }
  const { passages, links } = caseFileToDocument('', parsed.data);
  return { text: passages.map((passage) => passage.text).join('\n\n'), passages, links };
}
