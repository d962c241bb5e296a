import type { Corpus } from '../corpus';
import { HEADING, PROSE, ROW } from '../segment/segment';
import { AUXILIARIES, PRONOUNS } from '../text/stop-words';
import { GAP_PAUSE, GAP_SENTENCE, hasCapital, wordOf } from '../text/tokens';
import { isParticle } from '../vocabulary';
import { MAX_NAME_WORDS, type NameSpans } from './name-spans';
import { ROLES } from './roles';

const MAX_PHRASE_WORDS = 4;

/** Infers what a fragment is about: its heading, and the name that it opens with. */
export class SubjectReader {
  constructor(
    private readonly corpus: Corpus,
    private readonly spans: NameSpans,
    private readonly visit: (start: number, end: number, role: number) => void,
  ) {}

  read(fragment: number): void {
    const { corpus } = this;
    const shape = corpus.fragments.shapes[fragment];
    const [start, text, end] = [
      corpus.zoneStart(fragment, HEADING),
      corpus.bodyStart(fragment),
      corpus.bodyEnd(fragment),
    ];
    if (shape === ROW) return this.readRow(start, text, end);
    const body = this.headingLineEnd(text, end);
    this.readHeading(start, text, shape);
    this.readHeading(text, body, shape);
    // "Ann Lee resigned" looks as much like a heading as "Mach number" does, so both readings are kept.
    if (body > text && this.endsInLowerCase(text, body)) this.readOpening(text, body, false, shape);
    if (body < end) this.readOpening(body, this.corpus.nextGap(body, end, GAP_SENTENCE), body > start, shape);
  }

  /** A row is about the person that its columns name, or else about a name that fills its first cell. */
  private readRow(start: number, text: number, end: number): void {
    if (start < text) return this.readHeading(start, text, ROW);
    const cellEnd = this.corpus.nextGap(text, end, GAP_SENTENCE);
    const isName =
      text < end && hasCapital(this.corpus.tokens[text]) && this.spans.runEnd(text, end) === cellEnd;
    if (isName) this.visit(text, cellEnd, ROLES.early);
  }

  /** A record's title names its subject. Over running text there may stand a headline, which names nothing. */
  private readHeading(start: number, end: number, shape: number): void {
    const offer = (until: number, role: number): void => {
      if (until - start > MAX_NAME_WORDS || (shape === PROSE && !this.namesOneThing(start, until))) return;
      this.visit(start, until, role);
    };
    if (start === end) return;
    offer(end, ROLES.heading);
    const clause = this.corpus.nextGap(start, end, GAP_PAUSE);
    if (clause < end) offer(clause, ROLES.opening);
  }

  /** "Kidnapping at Brindle Quay" is mostly a name, and still a headline. */
  private namesOneThing(start: number, end: number): boolean {
    const isNamePart = (token: number): boolean => this.spans.isProper(token) || isParticle(wordOf(token));
    if (end - start >= MAX_PHRASE_WORDS && !this.corpus.tokens.subarray(start, end).every(isNamePart))
      return false;
    return this.spans.isMostlyProper(start, end);
  }

  /** Evidence seldom has a title, but a short first line of mostly capitalised words serves as one. */
  private headingLineEnd(start: number, limit: number): number {
    const { corpus } = this;
    const end = this.corpus.nextGap(start, limit, GAP_SENTENCE);
    if (end === limit || end - start > MAX_NAME_WORDS) return start;
    const clause = this.corpus.nextGap(start, end, GAP_PAUSE);
    let lowerCaseWords = 0;
    for (let at = start; at < clause; at++) {
      const token = corpus.tokens[at];
      if (hasCapital(token)) continue;
      if (!corpus.isStopWord(token)) lowerCaseWords++;
      else if (AUXILIARIES.has(corpus.words[wordOf(token)])) return start;
    }
    return lowerCaseWords <= 1 || clause - start <= MAX_PHRASE_WORDS ? end : start;
  }

  private endsInLowerCase(start: number, end: number): boolean {
    return !hasCapital(this.corpus.tokens[this.corpus.nextGap(start, end, GAP_PAUSE) - 1]);
  }

  private readOpening(start: number, limit: number, hasHeading: boolean, shape: number): void {
    const { corpus, spans } = this;
    const { tokens } = corpus;
    if (PRONOUNS.has(corpus.words[wordOf(tokens[start])])) return;
    if (!hasCapital(tokens[start]) && !corpus.isStopWord(tokens[start])) {
      return hasHeading ? undefined : this.readLowerCaseOpening(start, limit);
    }
    for (let at = start; at < Math.min(limit, start + (hasHeading ? 2 : MAX_NAME_WORDS)); at++) {
      if (!hasCapital(tokens[at]) || corpus.isStopWord(tokens[at])) continue;
      const end = spans.runEnd(at, limit);
      if (at === start && spans.isCapitalByPosition(at, end, shape === PROSE)) continue;
      if (shape === PROSE && !spans.isMostlyProper(at, end)) return;
      if (hasHeading) return this.visit(at, end, ROLES.aside);
      return this.visit(at, end, at - start <= 1 ? ROLES.opening : ROLES.early);
    }
  }

  /** With no capitals to go by, the subject is the words before the first stop word. */
  private readLowerCaseOpening(start: number, limit: number): void {
    const { corpus } = this;
    const clause = this.corpus.nextGap(start, limit, GAP_PAUSE);
    let end = start + 1;
    while (end < clause && !corpus.isStopWord(corpus.tokens[end])) end++;
    if (end - start <= MAX_PHRASE_WORDS) this.visit(start, end, ROLES.early);
  }
}
