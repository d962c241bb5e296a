import type { Corpus } from '../corpus';
import { PROSE, SOURCE } from '../segment/segment';
import { WEIGHT_BITS } from '../sparse-rows';
import { hasCapital, wordOf } from '../text/tokens';
import { definesAcronym } from './acronyms';
import { forEachAuthor } from './bylines';
import { MAX_NAME_WORDS, type NameSpans } from './name-spans';
import { NOT_NAMES } from './not-names';
import type { PhraseTrie } from './phrase-trie';
import { isSubject, ROLES } from './roles';
import { SubjectReader } from './subjects';

/** How a fragment spells a name out. A subject or a source has its role instead, and every role is higher. */
export const SIGHTINGS = {
  plain: 0,
  /** Beside the sighting proper, which follows. */
  inLowerCase: 1,
  /** Of the name sighted just before. */
  acronym: 2,
  inProse: 3,
  /** In running text, and shaped like a person's full name. */
  fullName: 4,
};

/** Reads which names a fragment spells out, as cells: a name above the kind of its sighting. */
export class SightingReader {
  private readonly subjects: SubjectReader;
  private isProse = false;

  constructor(
    private readonly corpus: Corpus,
    private readonly spans: NameSpans,
    private readonly trie: PhraseTrie,
    private readonly row: { push(cell: number): void },
  ) {
    this.subjects = new SubjectReader(corpus, spans, (start, end, role) =>
      this.noteSubject(start, end, role),
    );
  }

  read(fragment: number): void {
    const { corpus } = this;
    this.isProse = corpus.fragments.shapes[fragment] === PROSE;
    this.subjects.read(fragment);
    const [source, end] = [corpus.zoneStart(fragment, SOURCE), corpus.zoneStart(fragment, SOURCE + 1)];
    // A sender takes part in what a mail tells, so the name in an address links like any other.
    const isOutlet = source < end && !corpus.fragments.writtenPassage(fragment).source?.includes('@');
    if (isOutlet && this.isProse)
      forEachAuthor(corpus, fragment, (from, to) => this.note(from, to, ROLES.source));
    if (isOutlet && end - source <= MAX_NAME_WORDS) this.noteSubject(source, end, ROLES.source);
    this.spans.forEach(fragment, this.noteRun);
  }

  private readonly noteRun = (start: number, end: number): void => {
    const { corpus, spans, isProse } = this;
    const isFullName = isProse && spans.endsInSurname(start, end) && spans.isProper(corpus.tokens[start]);
    this.note(start, end, isFullName ? SIGHTINGS.fullName : isProse ? SIGHTINGS.inProse : SIGHTINGS.plain);
    if (definesAcronym(corpus, start, end)) this.note(end, end + 1, SIGHTINGS.acronym);
  };

  private noteSubject(start: number, end: number, role: number): void {
    if (end - start === 1 && this.corpus.isStopWord(this.corpus.tokens[start])) return;
    this.note(start, end, role);
    if (isSubject(role) && this.spans.endsInSurname(start, end)) this.note(end - 1, end, SIGHTINGS.plain);
  }

  private note(start: number, end: number, kind: number): void {
    const { tokens, words } = this.corpus;
    if (
      end - start === 1 &&
      kind !== ROLES.heading &&
      kind !== SIGHTINGS.acronym &&
      NOT_NAMES.has(words[wordOf(tokens[start])])
    )
      return;
    const name = this.trie.insert(tokens, start, end) << WEIGHT_BITS;
    if (!hasCapital(tokens[start])) this.row.push(name | SIGHTINGS.inLowerCase);
    this.row.push(name | kind);
  }
}
