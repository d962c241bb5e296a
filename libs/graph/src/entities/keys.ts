import { nameKey } from '../names/name-key';
import { foldWord } from '../text/words';

const PLAIN_WORDS = /^[A-Z][a-z]+(?: [A-Z][a-z]+)*$/;

/** The same as `nameKey`, and quicker for the plain names of which a case may have millions. */
export function keyOf(spelling: string): string {
  return PLAIN_WORDS.test(spelling) ? spelling.split(' ').map(foldWord).join(' ') : nameKey(spelling);
}
