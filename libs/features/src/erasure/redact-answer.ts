import { type Answer, ERASED_TEXT } from '@trails/contracts';
import { type Erasure, quotes } from '../redaction';

/** The answer without the words of erased evidence. It keeps its ids, so that a reader is told what has gone. */
export function redactAnswer(answer: Answer, erasure: Erasure): Answer {
  return {
    ...answer,
    quotes: answer.quotes.map((quote) =>
      erasure.touches(quote.fragmentId) ? { ...quote, text: ERASED_TEXT, start: 0, end: 0 } : quote,
    ),
    missing: answer.missing.map((part) => (erasure.held(part) || quotes(part, erasure) ? ERASED_TEXT : part)),
    // The typed word is a letter or two from the name, and would give it away.
    spellings: answer.spellings.filter(({ typed, found }) => !erasure.held(found) && !erasure.held(typed)),
  };
}
