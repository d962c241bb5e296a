import {
  GAP_SENTENCE,
  gapBefore,
  hasCapital,
  HEADING,
  MAX_WEIGHT,
  ONE,
  ratio,
  readFigures,
  RECORD,
  SOURCE,
  WEIGHT_BITS,
  wordOf,
  ZONES,
} from '@trails/graph';
import type { Place } from '../terrain/place';
import type { Holds } from '../terrain/question';
import type { Terrain } from '../terrain/terrain';

/** The run of words in a fragment that holds most of the question. */
export interface Stretch {
  worth: number;
  start: number;
  end: number;
}

/** About a sentence. */
const STRETCH_WORDS = 24;
/** Small words may stand between two keywords. */
const PAIR_REACH = 3;
const ANSWER_REACH = 8;
const TIMES = ['time', 'date', 'year', 'month', 'weekday'];

/** Of the keywords that `held` lacks. */
export function bestStretch(terrain: Terrain, place: Place, held: Holds): Stretch {
  const { worths } = terrain.question;
  const uses = terrain.usesIn(place);
  const counts = worths.map(() => 0);
  const best = { worth: 0, start: terrain.graph.corpus.bodyStart(place.fragment), end: 0 };
  for (let at = 0, oldest = 0, worth = 0; at < uses.length; at += 2) {
    if (counts[uses[at + 1]]++ === 0 && held[uses[at + 1]] === 0) worth += worths[uses[at + 1]];
    for (; uses[at] - uses[oldest] >= STRETCH_WORDS; oldest += 2) {
      if (--counts[uses[oldest + 1]] === 0 && held[uses[oldest + 1]] === 0) worth -= worths[uses[oldest + 1]];
    }
    if (worth >> 1 > best.worth) [best.worth, best.start, best.end] = [worth >> 1, uses[oldest], uses[at]];
  }
  return best;
}

/** What the keywords are worth that follow each other in the fragment as they do in the question. */
export function pairedWorth(terrain: Terrain, place: Place): number {
  const { worths } = terrain.question;
  const uses = terrain.usesIn(place);
  const paired: number[] = [];
  let worth = 0;
  for (let at = 2; at < uses.length; at += 2) {
    const keyword = uses[at + 1];
    if (keyword !== uses[at - 1] + 1 || uses[at] - uses[at - 2] > PAIR_REACH || paired.includes(keyword))
      continue;
    paired.push(keyword);
    worth += Math.min(worths[keyword], worths[keyword - 1]);
  }
  return worth;
}

/** Whether the fragment has each run of quoted keywords side by side. */
export function holdsQuotedPhrases(terrain: Terrain, place: Place): boolean {
  const { cues } = terrain.question;
  if (!cues.some(({ isQuoted }) => isQuoted)) return false;
  const { corpus } = terrain.graph;
  const uses = terrain.usesIn(place);
  const isNext = (at: number): boolean =>
    corpus.tokens
      .subarray(uses[at - 2] + 1, uses[at] + 1)
      .every(
        (token, offset, between) =>
          gapBefore(token) < GAP_SENTENCE - 1 && (offset === between.length - 1 || corpus.isStopWord(token)),
      );
  return cues.every(({ isQuoted }, keyword) => {
    if (!isQuoted) return true;
    if (!cues[keyword - 1]?.isQuoted) return place.holds[keyword] > 0;
    return uses.some(
      (_, at) => at % 2 === 0 && uses[at + 1] === keyword && uses[at - 1] === keyword - 1 && isNext(at),
    );
  });
}

/** The keywords that a fragment has between two positions. */
export function maskBetween(terrain: Terrain, place: Place, start: number, end: number): number {
  const { keywords } = terrain.question;
  const uses = terrain.usesIn(place);
  let mask = 0;
  for (let at = 0; at < uses.length && uses[at] < end; at += 2) {
    if (uses[at] >= start) mask |= keywords[uses[at + 1]].bit;
  }
  return mask;
}

/** The keywords that a fragment has in the very form that was typed: "lending", and not "lends". */
export function maskAsTyped(terrain: Terrain, place: Place): number {
  const { keywords, typedWords } = terrain.question;
  const { tokens } = terrain.graph.corpus;
  const uses = terrain.usesIn(place);
  let mask = 0;
  for (let at = 0; at < uses.length; at += 2) {
    if (wordOf(tokens[uses[at]]) === typedWords[uses[at + 1]]) mask |= keywords[uses[at + 1]].bit;
  }
  return mask;
}

/** The share of the keywords between two positions that the question gives. */
function shareAsked(terrain: Terrain, place: Place, start: number, end: number): number {
  const { corpus } = terrain.graph;
  const uses = terrain.usesIn(place);
  let [asked, keywords] = [0, 0];
  for (let at = 0; at < uses.length && uses[at] < end; at += 2) if (uses[at] >= start) asked++;
  for (let at = start; asked > 0 && at < end; at++) if (!corpus.isStopWord(corpus.tokens[at])) keywords++;
  return ratio(asked, keywords);
}

/** A heading may follow its document's title. This is the share of the last heading that the question gives. */
export function headingAsked(terrain: Terrain, place: Place): number {
  const { corpus } = terrain.graph;
  const [first, end] = [corpus.zoneStart(place.fragment, HEADING), corpus.bodyStart(place.fragment)];
  let start = Math.max(first, end - 1);
  while (start > first && gapBefore(corpus.tokens[start]) !== GAP_SENTENCE) start--;
  return shareAsked(terrain, place, start, end);
}

export function authorAsked(terrain: Terrain, place: Place): number {
  const { corpus } = terrain.graph;
  return shareAsked(
    terrain,
    place,
    corpus.zoneStart(place.fragment, SOURCE),
    corpus.zoneStart(place.fragment, SOURCE + 1),
  );
}

/** 1 where a number, a time or a name that the question does not give stands near the stretch, as it wants. */
export function offersWanted(terrain: Terrain, place: Place, stretch: Stretch): number {
  const { wants } = terrain.manifest.asking;
  if (wants === 'anything' || stretch.worth === 0) return 0;
  const { corpus } = terrain.graph;
  const start = Math.max(corpus.bodyStart(place.fragment), stretch.start - ANSWER_REACH);
  const end = Math.min(corpus.bodyEnd(place.fragment), Math.max(start, stretch.end) + ANSWER_REACH);
  const { places } = terrain.question.search.space;
  const isNew = (at: number): boolean => !places[corpus.termOfWord[wordOf(corpus.tokens[at])]];
  if (wants !== 'name') {
    const fits = (kind: string): boolean => (wants === 'number' ? kind === 'number' : TIMES.includes(kind));
    return readFigures(corpus, start, end).some((figure) => fits(figure.kind) && isNew(figure.start))
      ? ONE
      : 0;
  }
  for (let at = start; at < end; at++) {
    const token = corpus.tokens[at];
    if (hasCapital(token) && gapBefore(token) !== GAP_SENTENCE && !corpus.isStopWord(token) && isNew(at))
      return ONE;
  }
  return 0;
}

/** Whether it is the head of a message, in a mail or in a table of them: it has a "From" or a "To", and a "Subject". */
export function isEnvelope({ graph: { corpus, fragments } }: Terrain, fragment: number): boolean {
  if (fragments.shapes[fragment] === RECORD) return false;
  const [from, to, subject] = ['from', 'to', 'subject'].map((label) => corpus.wordNumber(label));
  let [hasParty, hasSubject] = [false, false];
  for (let at = corpus.bodyStart(fragment), end = corpus.zoneStart(fragment, ZONES); at < end; at++) {
    const token = corpus.tokens[at];
    if (!hasCapital(token)) continue;
    hasParty ||= wordOf(token) === from || wordOf(token) === to;
    hasSubject ||= wordOf(token) === subject;
  }
  return hasParty && hasSubject;
}

/** How a fragment holds a name: one of `ROLES`, or 0. */
export function roleOf({ graph: { names } }: Terrain, name: number, fragment: number): number {
  const { starts, ends, cells } = names.postings.byFragment;
  for (let at = starts[fragment]; at < ends[fragment]; at++) {
    if (cells[at] >> WEIGHT_BITS === name) return cells[at] & MAX_WEIGHT;
  }
  return 0;
}

/** Where the part that describes someone ends is not known, so it is taken to end where it fits a passage best. */
export function describedRun({ question }: Terrain, holds: Holds): { fit: number; mask: number } {
  const best = { fit: 0, mask: 0 };
  for (let at = 0, fit = 0, mask = 0; at < holds.length; at++) {
    if (!question.cues[at].describes) continue;
    fit += holds[at] > 0 ? question.worths[at] >> 1 : -(question.worths[at] >> 3);
    mask |= question.keywords[at].bit;
    if (fit > best.fit) [best.fit, best.mask] = [fit, mask];
  }
  return best;
}

/** What the keywords are worth that stand side by side both in the question and in a fragment's heading, in any order. */
export function headingPhrase({ question, graph: { corpus } }: Terrain, fragment: number): number {
  const uses = question.search.occurrences(corpus.zoneStart(fragment, HEADING), corpus.bodyStart(fragment));
  let mask = 0;
  for (let at = 2; at < uses.length; at += 2) {
    const pair = [uses[at - 1], uses[at + 1]];
    const isNeighbour =
      pair[0] !== pair[1] && Math.abs(pair[0] - pair[1]) <= 2 && uses[at] - uses[at - 2] <= 2;
    // A firm's name heads every page of its report.
    if (isNeighbour && !pair.some((keyword) => question.cues[keyword].isLabel))
      mask |= question.keywords[pair[0]].bit | question.keywords[pair[1]].bit;
  }
  return question.worthOfMask(mask);
}
