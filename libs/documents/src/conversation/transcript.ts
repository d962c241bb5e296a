import type { Passage } from '@trails/graph';
import { label } from '../text/clean';
import type { Extraction } from '../types';
import { speakerTurns } from './speakers';
import { cutAtTurns, fit, isShort, joinScraps, toPassage, type Piece, type Turn, type Voice } from './voices';

/** With its speaker's name, a turn shorter than this seldom means anything alone. */
const CRUMB_CHARS = 100;

/** Gives each passage of a transcript its speaker, and cuts it where the speaker changes. Other text stays as it is. */
export function withSpeakers(extraction: Extraction): Extraction {
  const { text } = extraction;
  const turns = turnsOf(extraction);
  if (!turns) return extraction;
  const exchanges = packCrumbs(text, joinScraps(cutAtTurns(extraction, turns).flat()));
  const passages = exchanges.map((pieces) =>
    toPassage(text, { ...pieces[0], end: pieces[pieces.length - 1].end, voice: speakersOf(pieces) }),
  );
  return { ...extraction, passages };
}

/** As `withSpeakers`, for passages that must stay as they are cut, because pages and paragraphs cite them. */
export function nameSpeakers(extraction: Extraction): void {
  const { passages } = extraction;
  const isProse = ({ key, source, thread, locator }: Passage): boolean =>
    [key, source, thread, locator.row, locator.part].every((value) => value === undefined);
  const prose = passages.filter(isProse);
  const turns = prose.length > passages.length / 2 ? turnsOf(extraction) : undefined;
  if (!turns) return;
  cutAtTurns({ ...extraction, passages: prose }, turns).forEach((pieces, index) => {
    prose[index].source = speakersOf(pieces).source;
  });
}

function turnsOf({ text, origin }: Extraction): Turn[] | undefined {
  const turns = speakerTurns(text);
  // In a published interview, the outlet says more than "Q" and "A" do.
  return origin?.source && turns?.every(({ voice }) => /^[QA]?$/.test(voice.source ?? ''))
    ? undefined
    : turns;
}

/** "Yes." stays with the question that it answers, and "Why?" with its answer. */
function packCrumbs(text: string, pieces: Piece[]): Piece[][] {
  const exchanges: Piece[][] = [];
  const isCrumb = ({ start, end }: Pick<Piece, 'start' | 'end'>): boolean => end - start < CRUMB_CHARS;
  const asks = ({ end }: Piece): boolean => /[?？؟]/.test(text[end - 1]);
  const belongs = (piece: Piece, first: Piece, last: Piece): boolean => {
    if (!first.voice.source || !fit(first, piece)) return false;
    const sofar = { start: first.start, end: last.end };
    if (isCrumb(sofar) || (asks(last) && (isCrumb(last) || isShort(piece)))) return true;
    return isCrumb(piece) && !asks(piece) && (isShort(sofar) || piece === pieces.at(-1));
  };
  for (const piece of pieces) {
    const open = exchanges.at(-1);
    if (open && belongs(piece, open[0], open[open.length - 1])) open.push(piece);
    else exchanges.push([piece]);
  }
  return exchanges;
}

/** An exchange is credited to all who speak in it, first to the one who says most. */
function speakersOf(pieces: Piece[]): Voice {
  const said = new Map<string, number>();
  for (const { voice, start, end } of pieces) {
    if (voice.source) said.set(voice.source, (said.get(voice.source) ?? 0) + end - start);
  }
  const names = [...said].sort(([, a], [, b]) => b - a).map(([name]) => name);
  return { source: label(names.join('; ')) };
}
