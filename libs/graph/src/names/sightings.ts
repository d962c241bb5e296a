import type { Corpus } from '../corpus';
import { PROSE, RECORD, ROW, SOURCE } from '../segment/segment';
import { WEIGHT_BITS } from '../sparse-rows';
import { hasCapital } from '../text/tokens';
import { definesAcronym } from './acronyms';
import { forEachAddressee } from './addresses';
import { forEachAuthor } from './bylines';
import { MAX_NAME_WORDS, type NameSpans } from './name-spans';
import type { PhraseTrie } from './phrase-trie';
import { mayBeRespelled } from './respellings';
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
  /** Beside the sighting proper: it may be another name's spelling. */
  respelled: 5,
};

/** Reads which names a fragment spells out, as cells: a name above the kind of its sighting. */
export class SightingReader {
  private readonly subjects: SubjectReader;
  private shape = RECORD;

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
    this.shape = corpus.fragments.shapes[fragment];
    this.subjects.read(fragment);
    const [source, end] = [corpus.zoneStart(fragment, SOURCE), corpus.zoneStart(fragment, SOURCE + 1)];
    if (source < end) this.readSource(fragment, source, end);
    this.spans.forEach(fragment, this.noteRun);
    forEachAddressee(this.spans, corpus.bodyStart(fragment), end, this.notePlain);
  }

  /** A sender takes part in what a message tells, so that name links like any other where the text has it. */
  private readSource(fragment: number, start: number, end: number): void {
    const { source, thread } = this.corpus.fragments.writtenPassage(fragment);
    if (thread !== undefined || source?.includes('@'))
      return this.spans.visitRuns(start, end, ROW, this.notePlain);
    if (this.shape === PROSE)
      forEachAuthor(this.corpus, fragment, (from, to) => this.note(from, to, ROLES.source));
    if (end - start <= MAX_NAME_WORDS) this.noteSubject(start, end, ROLES.source);
  }

  private readonly notePlain = (start: number, end: number): void => this.note(start, end, SIGHTINGS.plain);

  private readonly noteRun = (start: number, end: number): void => {
    const { corpus, spans } = this;
    const isProse = this.shape === PROSE;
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
    const { tokens } = this.corpus;
    const isGiven = kind === ROLES.heading || kind === SIGHTINGS.acronym;
    if (end - start === 1 && !isGiven && this.spans.kinds.has(tokens[start])) return;
    const name = this.trie.insert(tokens, start, end) << WEIGHT_BITS;
    if (!hasCapital(tokens[start])) this.row.push(name | SIGHTINGS.inLowerCase);
    // Among the entries of a register, an initial is what tells two people apart.
    if (mayBeRespelled(this.corpus, start, end, this.shape !== RECORD))
      this.row.push(name | SIGHTINGS.respelled);
    this.row.push(name | kind);
  }
}
