import { fading, isSubject, MAX_WEIGHT, ONE, PROSE, ratio, ROW, times } from '@trails/graph';
import type { Place } from '../terrain/place';
import type { Holds } from '../terrain/question';
import type { Terrain } from '../terrain/terrain';
import { sharedWording } from './agreement';
import { bestStretch, roleOf, type Stretch } from './wording';

/** A candidate start, with what several of its features need. */
export interface Start {
  terrain: Terrain;
  place: Place;
  stretch: Stretch;
  /** How far it is about something that the question names. */
  about: number;
  /** The share of its match that no better start holds. */
  novelty: number;
  /** Its document's score on all keywords and on the labels, and its own score within that document, where the best of each is 1. */
  document: number;
  labelled: number;
  inDocument: number;
  /** The best match among the candidates of its document. */
  bestOfDocument: number;
  /** No earlier candidate of its thread or table holds the same keywords, and a later one does. */
  isFirstAlike: boolean;
  /** By keyword, the share of the best matches that hold it. */
  agreement: number[];
  /** How much of its other wording the best matches share. */
  shared: number;
}

const SUBJECT_FADE = 3000;
/** A name pins down a subject when about one fragment in 2^7 has it. */
const SPECIFIC_NAME_BITS = 7;
const AGREEING_MATCHES = 8;

export function surveyStarts(terrain: Terrain, fragments: number[]): Start[] {
  const { question, graph } = terrain;
  const { documentScores, labelScores, scoresInDocument } = question.search.space;
  const { segmentOf } = graph.fragments;
  const best = terrain.matches.slice(0, AGREEING_MATCHES).map((match) => terrain.place(match).holds);
  const agreement = question.cues.map((_, at) =>
    ratio(best.filter((holds) => holds[at] > 0).length, best.length),
  );
  const ofDocument = (fragment: number): number => documentScores.amounts[segmentOf[fragment]];
  const ofLabels = (fragment: number): number => labelScores.amounts[segmentOf[fragment]];
  const within = (fragment: number): number => scoresInDocument.amounts[fragment] ?? 0;
  const [mostOfDocument, mostOfLabels, mostWithin] = [ofDocument, ofLabels, within].map((score) =>
    Math.max(...fragments.map(score)),
  );
  const bestOfDocument = new Map<number, number>();
  for (const fragment of fragments) {
    const document = segmentOf[fragment];
    bestOfDocument.set(document, Math.max(bestOfDocument.get(document) ?? 0, terrain.place(fragment).match));
  }
  const sharedBy = sharedWording(terrain);
  const starts = fragments.map((fragment): Start => {
    const place = terrain.place(fragment);
    return {
      terrain,
      place,
      stretch: bestStretch(terrain, place, question.noHolds),
      about: aboutness(terrain, fragment),
      novelty: 0,
      document: ratio(ofDocument(fragment), mostOfDocument),
      labelled: ratio(ofLabels(fragment), mostOfLabels),
      isFirstAlike: false,
      // A case of one document has no rarities but its own.
      inDocument: mostWithin > 0 ? ratio(within(fragment), mostWithin) : place.match,
      bestOfDocument:
        graph.fragments.shapes[fragment] === PROSE ? bestOfDocument.get(segmentOf[fragment])! : place.match,
      agreement,
      shared: sharedBy(fragment),
    };
  });
  markNovelty(terrain, starts);
  markFirstAlike(terrain, starts);
  return starts;
}

function aboutness(terrain: Terrain, fragment: number): number {
  const { names } = terrain.graph;
  let about = 0;
  for (const name of terrain.question.names) {
    const role = roleOf(terrain, name, fragment);
    if (!isSubject(role)) continue;
    const specificity = Math.min(ONE, ratio(names.postings.rarity(name), SPECIFIC_NAME_BITS * ONE));
    const alone = fading(names.subjectCount(name), SUBJECT_FADE);
    about = Math.max(about, times(times(ratio(role, MAX_WEIGHT), specificity), alone));
  }
  return about;
}

/** A question often has several parts, and the best match for a small part is a poor match for the whole. */
function markNovelty({ question }: Terrain, starts: Start[]): void {
  const meritOf = ({ place, about }: Start): number => place.match + (about >> 1);
  let held: Holds = question.noHolds;
  for (const start of starts.toSorted((left, right) => meritOf(right) - meritOf(left))) {
    const { holds, match } = start.place;
    start.novelty = ratio(
      question.match(holds, (at) => held[at] === 0),
      match,
    );
    if (start.novelty > 0) held = held.map((hold, at) => Math.max(hold, holds[at]));
  }
}

/** Replies repeat a subject line, and match as well as the message that they answer. */
function markFirstAlike({ question, graph: { fragments } }: Terrain, starts: Start[]): void {
  const groups = new Map<string, Start[]>();
  for (const start of starts) {
    const { fragment, holds } = start.place;
    if (fragments.shapes[fragment] !== ROW || fragments.passage(fragment).date === undefined) continue;
    const key = `${fragments.segmentOf[fragment]} ${question.maskOf(holds) & question.plainBits}`;
    groups.set(key, [...(groups.get(key) ?? []), start]);
  }
  for (const group of groups.values()) {
    const first = group.reduce((earliest, each) =>
      fragments.isLater(earliest.place.fragment, each.place.fragment) ? each : earliest,
    );
    first.isFirstAlike = group.length > 1;
  }
}
