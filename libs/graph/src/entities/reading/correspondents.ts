import { is, WORD } from '../english';
import { MAIL_ADDRESS } from './identifiers';

const LONGEST_HEADER = 300;

/** The name and the address in `"Harrow, Ines" <ines@example.org>`, `Ines Harrow/LON/Brandt@Brandt` and the like. */
export function readCorrespondent(header: string): { name?: string; address?: string } {
  const text = header.slice(0, LONGEST_HEADER);
  const address = text.match(MAIL_ADDRESS)?.at(-1);
  const words = text
    .replace(MAIL_ADDRESS, '')
    .replace(/[<[(/@].*/s, '')
    .replace(/["“”]|^\s*'|'\s*$/g, '')
    .replace(/^([^,]+), *(?!(?:Jr|Sr|Inc|Ltd)\b)([^,]+)$/, '$2 $1')
    .replaceAll(',', '')
    .trim()
    .split(/\s+/);
  // What is left of "The Acting Chair" is nothing.
  words.splice(
    0,
    words.findLastIndex(
      (word, at) =>
        is(word, WORD.title) && (at !== words.length - 1 || at === 0 || is(words[at - 1], WORD.common)),
    ) + 1,
  );
  // Letters after a name, such as "MP".
  while (
    words.length > 2 &&
    /^[A-Z]{2,3}$/.test(words.at(-1)!) &&
    !is(words.at(-1)!, WORD.generation | WORD.legalForm) &&
    /\p{Ll}/u.test(words[0])
  )
    words.pop();
  const name = words.join(' ');
  return { name: /[\p{L}\d]{2}/u.test(name) ? name : undefined, address };
}
