import { is, isAcronym, traitsOf, WORD } from '../english';
import { CUE, type Sight } from './cues';
import { readWording } from './wording';

const CAPITALISED = /(?:\p{Lu}\.){2,4}|\p{Lu}[\p{L}\p{M}\d]*(?:[-&'’]\p{Lu}[\p{L}\p{M}]*){0,3}/gu;
const LETTER = /[\p{L}\p{N}]/u;
const LONGEST_WORD = 40;
const LONGEST_GAP = 12;
export const MOST_WORDS = 8;
/** A line at least this long was broken by the page's width. */
const WRAPPED_LINE = 55;
const ABBREVIATION = /^(?:\p{Lu}|Mrs?|Ms|Dr|Prof|Gov|Sen|Rep|Lt|Sgt|Capt|Rev|Hon|St|Mt)$/u;
const FAMILY_PARTICLES =
  /^ (?:(?:van|von|de|del|della|der|den|di|da|dos|du|la|le|el|al|bin|ibn|ter)[ -]){1,2}$/;

interface Word {
  text: string;
  start: number;
  end: number;
  /** What joins it to the word before, with its spaces. */
  joint: string;
}

/** Sights each run of capitalised words, cut where a title, a weekday or the like stands in it. */
export function sightRuns(text: string, sight: Sight): void {
  let run: Word[] = [];
  for (const { 0: word, index: start } of text.matchAll(CAPITALISED)) {
    const end = start + word.length;
    if (word.length > LONGEST_WORD || (start > 0 && LETTER.test(text[start - 1])) || /\d{2}/.test(word))
      continue;
    if (/^['’](?:t|ll|ve|re|m|d)\b/.test(text.slice(end, end + 4))) continue;
    const joint = run.length > 0 ? jointOf(text, run.at(-1)!, word, start) : undefined;
    if (joint === undefined) {
      sightPieces(text, run, sight);
      run = [];
    }
    run.push({ text: word, start, end, joint: joint ?? '' });
  }
  sightPieces(text, run, sight);
}

function jointOf(text: string, last: Word, word: string, start: number): string | undefined {
  if (start - last.end > LONGEST_GAP) return undefined;
  const written = text.slice(last.end, start);
  if (written.includes('\n') && !isWrapped(text, last.end, written, start + word.length)) return undefined;
  const gap = written.replace(/[ \u00a0]?\r?\n|\u00a0/, ' ');
  if (is(word, WORD.generation | WORD.legalForm) && (gap === ' ' || gap === ', ')) return ' ';
  if (is(last.text, WORD.generation | WORD.legalForm)) return undefined;
  if (gap === ' ' || gap === ' & ' || FAMILY_PARTICLES.test(gap)) return gap;
  if (gap === '. ') return ABBREVIATION.test(last.text) ? gap : undefined;
  if (!is(last.text, WORD.common)) return gap === ' for ' && is(word, WORD.everyday) ? gap : undefined;
  if (gap === ' of ' || gap === ' of the ' || gap === ' for ') return gap;
  // "Gas and Electric" is within one name. "Senate and Assembly" and "Mark and Bill" are two.
  const isPlain = (each: string): boolean =>
    is(each, WORD.everyday) &&
    !is(each, WORD.given | WORD.surname | WORD.institution | WORD.place | WORD.landmark);
  return gap === ' and ' && isPlain(last.text) && isPlain(word) ? gap : undefined;
}

function isWrapped(text: string, lineEnd: number, gap: string, nextEnd: number): boolean {
  if (gap.indexOf('\n') !== gap.lastIndexOf('\n') || text[nextEnd] === ':' || lineEnd < WRAPPED_LINE)
    return false;
  const line = text.slice(lineEnd - WRAPPED_LINE, lineEnd);
  return !line.includes('\n') && / [a-z]{2,} /.test(line);
}

function isBreak(text: string, run: Word[], at: number): boolean {
  const { text: word, end } = run[at];
  const traits = traitsOf(word);
  const hasNext = run[at + 1]?.joint === ' ' || run[at + 1]?.joint === '. ';
  if (word.length === 1) return !hasNext || (at === 0 && run[at + 1].joint === ' ');
  if (traits & WORD.month)
    return (
      !(hasNext && traits & WORD.given) &&
      !(at > 0 && is(run[at - 1].text, WORD.given) && !/^\.? \d/.test(text.slice(end, end + 3)))
    );
  if (word === 'Will') return !hasNext;
  // A title that ends a run may be a surname, and one after "of" is a field: "Department of Justice".
  if (traits & WORD.title)
    return !(word === 'Justice' && (!hasNext || is(run[at + 1].text, WORD.institution)));
  return (traits & WORD.breaks) !== 0;
}

function sightPieces(text: string, run: Word[], sight: Sight): void {
  const isShouted =
    run.length > 1 &&
    run.filter((word) => isAcronym(word.text) || word.text === word.text.toUpperCase()).length >
      Math.max(1, run.length - 2) &&
    run.every((word) => word.text.length > 1) &&
    !is(run.at(-1)!.text, WORD.legalForm);
  for (let from = 0, at = 0; at <= run.length; at++) {
    if (at < run.length && !isBreak(text, run, at) && at - from < MOST_WORDS) continue;
    const isCut = at < run.length && !isBreak(text, run, at);
    if (at > from) {
      const piece = run.slice(from, at);
      const spelling = piece.map((word, place) => (place === 0 ? '' : word.joint) + word.text).join('');
      const isWeak = isShouted || isCut || run.length > MOST_WORDS + 2;
      sight(spelling, cuesOf(text, run, from, at) | (isWeak ? CUE.weak : 0), acronymAfter(text, piece));
    }
    from = isCut ? at : at + 1;
  }
}

/** "Friends for Life (FFL)", with or without the initials of its small words. */
function acronymAfter(text: string, piece: Word[]): string | undefined {
  const { end } = piece.at(-1)!;
  const acronym =
    piece.length > 1 ? /^ \(["“]?(\p{Lu}{2,8})["”]?\)/u.exec(text.slice(end, end + 14))?.[1] : undefined;
  if (!acronym) return undefined;
  const initials = piece.map(
    (word, at) => `${at > 0 && /[a-z]/.test(word.joint) ? `${word.joint[1]}?` : ''}${word.text[0]}`,
  );
  return new RegExp(`^${initials.join('')}$`, 'i').test(acronym) ? acronym : undefined;
}

function cuesOf(text: string, run: Word[], from: number, to: number): number {
  const cues = readWording(text, run[from].start, run[to - 1].end);
  const isPlain = run.slice(from, to).every((word) => is(word.text, WORD.everyday));
  if (from > 0 && is(run[from - 1].text, WORD.title)) {
    const isPost = run[from].joint.length > 2 || (to < run.length && is(run[to].text, WORD.title));
    if (!isPost) return (cues | CUE.person) & ~(CUE.opens | CUE.organisation);
    if (is(run[from].text, WORD.common)) return cues | CUE.weak;
  }
  // "Security Group Manager" names a post, and no group.
  return isPlain && to < run.length && is(run[to].text, WORD.title) ? cues | CUE.weak : cues;
}
