import { readChatText } from '../chats/text-chats';
import { withSpeakers } from '../conversation/transcript';
import { unsupported } from '../file-names';
import { asPrintedMail } from '../mail/printed-mail';
import { clean } from '../text/clean';
import { decode } from '../text/decode';
import { TextBuilder } from '../text/text-builder';
import type { Extraction, SourceFile } from '../types';

const SAMPLE_CHARS = 4096;
// eslint-disable-next-line no-control-regex
const NOT_TEXT = /[\x01-\x07\x0e-\x1a\x1c-\x1f\ufffd]/g;
const NOT_TEXT_SHARE = 0.02;

/** Any file of an unknown type comes here, and is read if it proves to be text. */
export async function read({ name, bytes }: SourceFile): Promise<Extraction> {
  const text = await decode(bytes);
  const sample = text.slice(0, SAMPLE_CHARS);
  if ((sample.match(NOT_TEXT)?.length ?? 0) > Math.max(2, NOT_TEXT_SHARE * sample.length))
    throw unsupported(name);
  const cleaned = clean(text);
  return readChatText(cleaned) ?? readProse(cleaned);
}

function readProse(text: string): Extraction {
  const builder = new TextBuilder();
  builder.prose(text, { line: 1 });
  const extraction = builder.finish();
  return asPrintedMail(extraction) ?? withSpeakers(extraction);
}
