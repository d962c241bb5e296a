import type { GraphEdit } from '@trails/contracts';
import type { Corpus } from '../corpus';
import { IntList } from '../int-list';
import { Postings } from '../search/postings';
import { BODY, CONTEXT, HEADING } from '../segment/segment';
import { MAX_WEIGHT, WEIGHT_BITS, type SparseRows } from '../sparse-rows';
import { Tally } from '../tally';
import { Acronyms } from './acronyms';
import { applyNameEdits, type Splits } from './identities';
import { NameDictionary } from './name-dictionary';
import { NameSpans } from './name-spans';
import { forEachSubject, isSubject, ROLES } from './subjects';

export interface NameIndex {
  dictionary: NameDictionary;
  /** Weighted by role. */
  postings: Postings;
  /** For each name, how many fragments are about it. They lead its postings. */
  subjectCounts: Int32Array;
}

/** Learns every name in one pass, then finds each of them everywhere in a second. */
export function indexNames(corpus: Corpus, edits: readonly GraphEdit[]): NameIndex {
  const dictionary = new NameDictionary(corpus);
  const subjects = learnNames(corpus, dictionary);
  const byFragment = findMentions(corpus, dictionary, subjects, applyNameEdits(corpus, dictionary, edits));
  const subjectCounts = new Int32Array(dictionary.count);
  for (const cell of byFragment.cells) if (isSubject(cell & MAX_WEIGHT)) subjectCounts[cell >> WEIGHT_BITS]++;
  return { dictionary, postings: new Postings(byFragment, dictionary.count), subjectCounts };
}

function learnNames(corpus: Corpus, dictionary: NameDictionary): SparseRows {
  const spans = new NameSpans(corpus);
  const starts = new Int32Array(corpus.fragments.count + 1);
  const subjects = new IntList();
  let fragment = 0;
  const acronyms = new Acronyms(corpus, dictionary);
  const learn = (start: number, end: number): void =>
    acronyms.consider(fragment, dictionary.learn(fragment, start, end), start, end);
  const learnSubject = (start: number, end: number, role: number): void => {
    if (end - start > 1 || !corpus.isStopWord(corpus.tokens[start])) {
      subjects.push((dictionary.learn(fragment, start, end) << WEIGHT_BITS) | role);
    }
  };
  for (; fragment < corpus.fragments.count; fragment++) {
    forEachSubject(corpus, spans, fragment, learnSubject);
    spans.forEach(corpus.zoneStart(fragment, BODY), corpus.zoneStart(fragment, CONTEXT), learn);
    starts[fragment + 1] = subjects.length;
  }
  acronyms.merge();
  return { starts, cells: subjects.items };
}

function findMentions(
  corpus: Corpus,
  dictionary: NameDictionary,
  subjects: SparseRows,
  splits: Splits,
): SparseRows {
  const starts = new Int32Array(corpus.fragments.count + 1);
  const cells = new IntList(corpus.tokens.length >> 3);
  const roles = new Tally(dictionary.count);
  const raise = (name: number, role: number): void => roles.add(name, role - roles.amounts[name]);
  const mention = (name: number, _start: number, _end: number, isPart: boolean): void =>
    raise(name, isPart ? ROLES.part : ROLES.mention);
  for (let fragment = 0; fragment < corpus.fragments.count; fragment++) {
    for (let at = subjects.starts[fragment]; at < subjects.starts[fragment + 1]; at++) {
      raise(dictionary.meaningOf(subjects.cells[at] >> WEIGHT_BITS), subjects.cells[at] & MAX_WEIGHT);
    }
    const start = corpus.zoneStart(fragment, HEADING);
    dictionary.match(corpus.tokens, start, corpus.zoneStart(fragment, CONTEXT), mention);
    const namesakes = splits.get(fragment);
    for (let at = 0; at < roles.size; at++) {
      const name = roles.keys[at];
      cells.push(((namesakes?.get(name) ?? name) << WEIGHT_BITS) | roles.amounts[name]);
    }
    roles.clear();
    starts[fragment + 1] = cells.length;
  }
  return { starts, cells: cells.toArray() };
}
