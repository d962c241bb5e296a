import type { Corpus } from '../corpus';
import { HEADING, PROSE, RECORD, ROW } from '../segment/segment';
import { AUXILIARIES, PRONOUNS } from '../text/stop-words';
import { GAP_PAUSE, GAP_SENTENCE, GAP_SPACE, gapBefore, hasCapital, wordOf } from '../text/tokens';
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
    if (shape === PROSE) {
      this.readHeadline(fragment, start, text);
      this.readHeadline(fragment, text, body);
    } else {
      this.readHeading(start, text);
      this.readHeading(text, body);
    }
    // "Ann Lee resigned" looks as much like a heading as "Mach number" does, so both readings are kept.
    if (body > text && this.endsInLowerCase(text, body)) this.readOpening(text, body, false, shape);
    if (body < end) this.readOpening(body, this.corpus.nextGap(body, end, GAP_SENTENCE), body > start, shape);
  }

  /** A row is about the person that its columns name, or else about a name that fills its first cell. */
  private readRow(start: number, text: number, end: number): void {
    if (start < text) return this.readHeading(start, text);
    const cellEnd = this.corpus.nextGap(text, end, GAP_SENTENCE);
    const isRun = text < end && this.spans.opensRun(text) && this.spans.runEnd(text, end) === cellEnd;
    const isName = isRun && (cellEnd - text > 1 || this.spans.standsAlone(text, false));
    if (isName) this.visit(text, cellEnd, ROLES.early);
  }

  /** A record's title names its subject. */
  private readHeading(start: number, end: number): void {
    if (start === end) return;
    if (end - start <= MAX_NAME_WORDS) this.visit(start, end, ROLES.heading);
    const clause = this.corpus.nextGap(start, end, GAP_PAUSE);
    if (clause < end && clause - start <= MAX_NAME_WORDS) this.visit(start, clause, ROLES.opening);
  }

  /** Over running text there mostly stands a headline, such as "Kidnapping at Brindle Quay", which names nothing. */
  private readHeadline(fragment: number, from: number, end: number): void {
    const { corpus, spans } = this;
    const first = from + 1 < end && corpus.isStopWord(corpus.tokens[from]) ? from + 1 : from;
    if (first === end || !spans.opensRun(first)) return;
    const clause = corpus.nextGap(first, end, GAP_PAUSE);
    if (spans.runEnd(first, end) !== clause) return;
    const start = spans.nameStart(first, clause);
    const isNamePart = (token: number): boolean =>
      isParticle(wordOf(token)) || (spans.isProper(token) && !spans.kinds.isEveryday(token));
    const phrase = corpus.tokens.subarray(start, clause);
    const isName =
      phrase.length === 1
        ? spans.standsAlone(start, false)
        : phrase.every(isNamePart) || this.isUsedInSentence(fragment, phrase, end);
    if (isName) this.visit(start, clause, clause === end ? ROLES.heading : ROLES.opening);
  }

  /** Whether the text goes on to use the phrase, with its capitals, beside a word in lower case. */
  private isUsedInSentence(fragment: number, phrase: Int32Array, from: number): boolean {
    const { tokens } = this.corpus;
    const at = this.corpus.findPhrase(fragment, phrase, from);
    if (at === undefined || !hasCapital(tokens[at]) || !hasCapital(tokens[at + phrase.length - 1]))
      return false;
    const next = tokens[at + phrase.length];
    return (
      (gapBefore(tokens[at]) === GAP_SPACE && !hasCapital(tokens[at - 1])) ||
      (gapBefore(next) === GAP_SPACE && !hasCapital(next))
    );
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
    if (shape === PROSE && spans.isHeadlineLine(start, limit)) return;
    if (!hasCapital(tokens[start]) && !corpus.isStopWord(tokens[start])) {
      // Running text opens in lower case where it was cut, or with a date or an address.
      return hasHeading || shape !== RECORD ? undefined : this.readLowerCaseOpening(start, limit);
    }
    for (let at = start; at < Math.min(limit, start + (hasHeading ? 2 : MAX_NAME_WORDS)); at++) {
      if (!spans.opensRun(at)) continue;
      const end = spans.runEnd(at, limit);
      if (at === start && spans.isCapitalByPosition(at, end, shape === PROSE)) continue;
      const first = spans.nameStart(at, end);
      if (
        shape === PROSE &&
        (end - first > 1
          ? spans.isHeadline(first, end) || !spans.isMostlyProper(first, end)
          : !spans.standsAlone(first, false))
      )
        return;
      if (hasHeading) return this.visit(first, end, ROLES.aside);
      return this.visit(first, end, at - start <= 1 ? ROLES.opening : ROLES.early);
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
