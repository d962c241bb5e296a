import { CASE_FILE_VERSION, caseFileSchema } from '@trails/contracts';
import { caseFileToDocument } from '@trails/graph';
import { clean } from '../text/clean';
import type { Extraction, Origin } from '../types';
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
  const text = passages.map((passage) => passage.text).join('\n\n');
  if (parsed.data.documents?.length !== 1) return { text, passages, links };
  const own = passages.filter(({ isQuoted }) => !isQuoted);
  const common = (field: keyof Origin, among = own): string | undefined =>
    among.every((passage) => passage[field] === among[0][field]) ? among[0]?.[field] : undefined;
  const origin = { title: common('title', passages), date: common('date'), source: common('source') };
  const warnings = ['This came from a case file, which holds its text and not the original file.'];
  return { text, passages, links, origin, warnings };
}
