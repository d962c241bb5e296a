import type { GraphEdit } from '@trails/contracts';
import type { Corpus } from '../corpus';
import { IntList } from '../int-list';
import { Postings } from '../search/postings';
import { PROSE, RECORD, SOURCE } from '../segment/segment';
import { MAX_WEIGHT, packedRows, WEIGHT_BITS, type SparseRows } from '../sparse-rows';
import { Acronyms } from './acronyms';
import { applyNameEdits } from './identities';
import { findMentions, type LearnedNames } from './mentions';
import { NameDictionary, NO_NAME } from './name-dictionary';
import { MAX_NAME_WORDS, NameSpans } from './name-spans';
import { isSubject, ROLES } from './roles';
import { ShortForms } from './short-forms';
import { SubjectReader } from './subjects';

export interface NameIndex extends StoredNames {
  /** How many fragments are about the name. They lead its postings. */
  subjectCount(name: number): number;
  /** How many documents or records have the name. One table or text counts once. */
  spread(name: number): number;
  spell(name: number): string;
}

export function openNames(names: StoredNames): NameIndex {
  return {
    ...names,
    subjectCount: (name) => names.subjectCounts[name],
    spread: (name) => names.spreads[name],
    spell: (name) => names.dictionary.spell(name),
  };
}

interface StoredNames extends NameSummary {
  dictionary: NameDictionary;
  /** Weighted by role. */
  postings: Postings;
  /** Beside each cell of `postings.byFragment`, the token at which the name stands. */
  positions: Int32Array;
  /** The names that an analyst has split, and those that stand in for them. */
  splitNames: Int32Array;
}

interface NameSummary {
  /** For each name, how many fragments are about it. They lead its postings. */
  subjectCounts: Int32Array;
  /** For each name, how many documents or records have it. One table or text counts once. */
  spreads: Int32Array;
  /** For each fragment, its subject's surname or else its subject, if that is a proper name; or `NO_NAME`. */
  families: Int32Array;
  /** For each fragment, its subject, if that is a proper name; or `NO_NAME`. */
  subjects: Int32Array;
}

/** Learns every name in one pass, then finds each of them everywhere in a second. */
export function indexNames(corpus: Corpus, edits: readonly GraphEdit[]): NameIndex {
  const learned = learnNames(corpus);
  const { dictionary } = learned;
  const splits = applyNameEdits(corpus, dictionary, edits);
  const splitNames = Int32Array.from(
    new Set([...splits.values()].flatMap((namesakes) => [...namesakes].flat())),
  );
  const mentions = findMentions(corpus, learned, splits);
  const postings = new Postings(mentions, dictionary.count);
  return openNames({
    dictionary,
    postings,
    positions: mentions.positions,
    splitNames,
    ...summarise(corpus, mentions, learned),
  });
}

/** The token at which a fragment that has the name first has it. */
export function positionOfName({ postings, positions }: NameIndex, name: number, fragment: number): number {
  const { starts, cells } = postings.byFragment;
  let at = starts[fragment];
  while (cells[at] >> WEIGHT_BITS !== name) at++;
  return positions[at];
}

function learnNames(corpus: Corpus): LearnedNames {
  const dictionary = new NameDictionary(corpus);
  const spans = new NameSpans(corpus);
  const acronyms = new Acronyms(corpus, dictionary);
  const shortForms = new ShortForms(corpus, spans);
  const starts = new Int32Array(corpus.fragments.count + 1);
  const subjects = new IntList();
  let fragment = 0;
  const learn = (start: number, end: number): void => {
    const name = dictionary.learn(fragment, start, end);
    acronyms.consider(fragment, name, start, end);
    if (corpus.fragments.shapes[fragment] === PROSE) shortForms.consider(fragment, name, start, end);
  };
  const learnSubject = (start: number, end: number, role: number): void => {
    if (end - start === 1 && corpus.isStopWord(corpus.tokens[start])) return;
    subjects.push((dictionary.learn(fragment, start, end) << WEIGHT_BITS) | role);
    if (isSubject(role) && spans.endsInSurname(start, end)) dictionary.learn(fragment, end - 1, end);
  };
  const subjectReader = new SubjectReader(corpus, spans, learnSubject);
  for (; fragment < corpus.fragments.count; fragment++) {
    subjectReader.read(fragment);
    const [source, end] = [corpus.zoneStart(fragment, SOURCE), corpus.zoneStart(fragment, SOURCE + 1)];
    // A sender takes part in what a mail tells, so the name in an address links like any other.
    const isOutlet = source < end && !corpus.fragments.passage(fragment).source?.includes('@');
    if (isOutlet && end - source <= MAX_NAME_WORDS) learnSubject(source, end, ROLES.source);
    spans.forEach(fragment, learn);
    starts[fragment + 1] = subjects.length;
  }
  acronyms.merge();
  return { dictionary, subjects: packedRows(starts, subjects.items), shortForms, spans };
}

function summarise(
  corpus: Corpus,
  { starts, cells }: SparseRows,
  { dictionary, spans }: LearnedNames,
): NameSummary {
  const nameCount = dictionary.count;
  const { count, shapes, segmentOf } = corpus.fragments;
  const subjectCounts = new Int32Array(nameCount);
  const spreads = new Int32Array(nameCount);
  const families = new Int32Array(count).fill(NO_NAME);
  const subjects = families.slice();
  const lastSegments = new Int32Array(nameCount).fill(-1);
  for (let fragment = 0; fragment < count; fragment++) {
    for (let at = starts[fragment]; at < starts[fragment + 1]; at++) {
      const name = cells[at] >> WEIGHT_BITS;
      const role = cells[at] & MAX_WEIGHT;
      if (shapes[fragment] === RECORD || lastSegments[name] !== segmentOf[fragment]) spreads[name]++;
      lastSegments[name] = segmentOf[fragment];
      if (isSubject(role)) subjectCounts[name]++;
      if (role < ROLES.subjectSurname || !dictionary.tokensOf(name).every((token) => spans.isProper(token)))
        continue;
      families[fragment] = name;
      if (isSubject(role)) subjects[fragment] = name;
    }
  }
  return { subjectCounts, spreads, families, subjects };
}
