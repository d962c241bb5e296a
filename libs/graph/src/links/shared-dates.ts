import { NO_TERM, type Corpus } from '../corpus';
import type { Postings } from '../search/postings';
import { WEIGHT_BITS } from '../sparse-rows';
import { dateAround, spellingsOfDay, type CalendarDate } from '../text/dates';
import { wordOf } from '../text/tokens';

/** How many postings of a year, and of a day, are read. It bounds the work in any size of case. */
const POSTINGS_READ = 3000;

/** Finds the fragments that give the same day, however each writes it. */
export class SharedDates {
  /** By fragment: the last search in which it had the year. */
  private readonly marks: Int32Array;
  private search = 0;

  constructor(
    private readonly corpus: Corpus,
    private readonly terms: Postings,
  ) {
    this.marks = new Int32Array(corpus.fragments.count);
  }

  /** The days that a fragment gives in full, in the year that a term spells. */
  datesIn(fragment: number, yearTerm: number): CalendarDate[] {
    const { corpus } = this;
    const { tokens, termOfWord } = corpus;
    const dates: CalendarDate[] = [];
    for (let start = corpus.bodyStart(fragment), end = corpus.bodyEnd(fragment), at = start; at < end; at++) {
      if (termOfWord[wordOf(tokens[at])] !== yearTerm) continue;
      const date = dateAround(corpus, at, start, end);
      if (date !== undefined && !dates.includes(date)) dates.push(date);
    }
    return dates;
  }

  /** Whether `holdersOf` finds anyone for a date that the fragment gives in this year. */
  isShared(fragment: number, yearTerm: number, limit: number): boolean {
    return this.datesIn(fragment, yearTerm).some((date) => this.holdersOf(date, yearTerm, limit).length > 1);
  }

  /** Those who give a date; none if they are more than `limit`, or if its year is too common to tell. */
  holdersOf(date: CalendarDate, yearTerm: number, limit: number): number[] {
    const { marks, terms } = this;
    if (terms.frequency(yearTerm) > POSTINGS_READ) return [];
    const search = ++this.search;
    const ofYear = terms.holders(yearTerm);
    for (let at = 0; at < ofYear.length; at++) marks[ofYear[at] >> WEIGHT_BITS] = search;
    const found: number[] = [];
    for (const spelling of spellingsOfDay(date)) {
      const term = this.corpus.termOf(spelling);
      if (term === NO_TERM) continue;
      const ofDay = terms.holders(term);
      for (let at = 0, end = Math.min(ofDay.length, POSTINGS_READ); at < end; at++) {
        const fragment = ofDay[at] >> WEIGHT_BITS;
        if (marks[fragment] !== search) continue;
        marks[fragment] = 0;
        if (this.datesIn(fragment, yearTerm).includes(date) && found.push(fragment) > limit) return [];
      }
    }
    return found;
  }
}
