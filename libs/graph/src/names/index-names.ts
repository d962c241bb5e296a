import type { GraphEdit } from '@trails/contracts';
import type { Corpus } from '../corpus';
import { IntList } from '../int-list';
import { Postings } from '../search/postings';
import { BODY, CONTEXT } from '../segment/segment';
import { MAX_WEIGHT, WEIGHT_BITS, type SparseRows } from '../sparse-rows';
import { Acronyms } from './acronyms';
import { applyNameEdits } from './identities';
import { findMentions } from './mentions';
import { NameDictionary } from './name-dictionary';
import { NameSpans } from './name-spans';
import { isSubject } from './roles';
import { forEachSubject } from './subjects';

export interface NameIndex {
  dictionary: NameDictionary;
  /** Weighted by role. */
  postings: Postings;
  /** Beside each cell of `postings.byFragment`, the token at which the name stands. */
  positions: Int32Array;
  /** For each name, how many fragments are about it. They lead its postings. */
  subjectCounts: Int32Array;
}

/** Learns every name in one pass, then finds each of them everywhere in a second. */
export function indexNames(corpus: Corpus, edits: readonly GraphEdit[]): NameIndex {
  const dictionary = new NameDictionary(corpus);
  const subjects = learnNames(corpus, dictionary);
  const mentions = findMentions(corpus, dictionary, subjects, applyNameEdits(corpus, dictionary, edits));
  const { cells, positions } = mentions;
  const subjectCounts = new Int32Array(dictionary.count);
  for (let at = 0; at < cells.length; at++) {
    if (isSubject(cells[at] & MAX_WEIGHT)) subjectCounts[cells[at] >> WEIGHT_BITS]++;
  }
  return { dictionary, postings: new Postings(mentions, dictionary.count), positions, subjectCounts };
}

function learnNames(corpus: Corpus, dictionary: NameDictionary): SparseRows {
  const spans = new NameSpans(corpus);
  const acronyms = new Acronyms(corpus, dictionary);
  const starts = new Int32Array(corpus.fragments.count + 1);
  const subjects = new IntList();
  let fragment = 0;
  const learn = (start: number, end: number): void =>
    acronyms.consider(fragment, dictionary.learn(fragment, start, end), start, end);
  const learnSubject = (start: number, end: number, role: number): void => {
    if (end - start === 1 && corpus.isStopWord(corpus.tokens[start])) return;
    subjects.push((dictionary.learn(fragment, start, end) << WEIGHT_BITS) | role);
    if (spans.endsInSurname(start, end)) dictionary.learn(fragment, end - 1, end);
  };
  for (; fragment < corpus.fragments.count; fragment++) {
    forEachSubject(corpus, spans, fragment, learnSubject);
    spans.forEach(corpus.zoneStart(fragment, BODY), corpus.zoneStart(fragment, CONTEXT), learn);
    starts[fragment + 1] = subjects.length;
  }
  acronyms.merge();
  return { starts, cells: subjects.items };
}
