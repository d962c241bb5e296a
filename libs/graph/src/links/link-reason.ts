import type { Corpus } from '../corpus';
import type { NameIndex } from '../names/index-names';
import { HEADING, ZONES } from '../segment/segment';
import { isAmount, isPhoneNumber, looksLikeIban, looksLikeIdentifier } from '../text/codes';
import { spellDate } from '../text/dates';
import { wordOf } from '../text/tokens';
import { SHARED_DATE, SHARED_NAME, SHARED_SURNAME, SHARED_TERM, type Edge } from './edge';

export function linkReason(corpus: Corpus, names: NameIndex, edge: Edge): string {
  if (edge.reason !== undefined) return edge.reason;
  if (edge.type === SHARED_NAME) return `both name ${names.spell(edge.key)}`;
  if (edge.type === SHARED_SURNAME) return `they share only the surname ${names.spell(edge.key)}`;
  if (edge.type === SHARED_TERM)
    return termReason(corpus.terms[edge.key], spellTerm(corpus, edge.to, edge.key));
  if (edge.type === SHARED_DATE) return `both give the date ${spellDate(edge.key)}`;
  return 'they stand next to each other in one document';
}

function termReason(term: string, spelling: string): string {
  if (!looksLikeIdentifier(term)) return `both use the rare word "${spelling}"`;
  return `both give the ${nounFor(term, spelling)} ${spelling.replace(/\s+/g, ' ')}`;
}

function nounFor(term: string, spelling: string): string {
  if (looksLikeIban(term)) return 'bank account';
  if (isPhoneNumber(spelling)) return 'phone number';
  if (isAmount(spelling)) return 'amount';
  return /\p{L}/u.test(term) ? 'reference' : 'number';
}

function spellTerm(corpus: Corpus, fragment: number, term: number): string {
  for (let at = corpus.zoneStart(fragment, HEADING); at < corpus.zoneStart(fragment, ZONES); at++) {
    if (corpus.termOfWord[wordOf(corpus.tokens[at])] === term) return corpus.spell(fragment, at, at + 1);
  }
  // The fragment holds the word only through an alias.
  return corpus.terms[term];
}
