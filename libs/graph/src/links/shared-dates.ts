import type { Corpus } from '../corpus';
import type { Postings } from '../search/postings';
import { columnsIn } from '../sparse-rows';
import { dateAround, type CalendarDate } from '../text/dates';
import { wordOf } from '../text/tokens';

/** The days of one year that the text of the case gives in full. */
interface Year {
  fragmentsByDate: Map<CalendarDate, number[]>;
  datesByFragment: Map<number, CalendarDate[]>;
}

/** In a year that more fragments mention, a day is too common to tie two of them. This bounds the work, too. */
const MAX_YEAR_FREQUENCY = 3000;
const NO_DATES: CalendarDate[] = [];

/** Finds the fragments that give the same day, however each writes it. A year is read when first asked for. */
export class SharedDates {
  private readonly years = new Map<number, Year>();

  constructor(
    private readonly corpus: Corpus,
    private readonly terms: Postings,
  ) {}

  /** Visits each of the fragment's dates in the year that this term spells, with all who give it. */
  forEach(fragment: number, yearTerm: number, visit: (date: CalendarDate, holders: number[]) => void): void {
    if (this.terms.frequency(yearTerm) > MAX_YEAR_FREQUENCY) return;
    const { datesByFragment, fragmentsByDate } = this.years.get(yearTerm) ?? this.read(yearTerm);
    for (const date of datesByFragment.get(fragment) ?? NO_DATES) visit(date, fragmentsByDate.get(date)!);
  }

  private read(yearTerm: number): Year {
    const year: Year = { fragmentsByDate: new Map(), datesByFragment: new Map() };
    for (const fragment of columnsIn(this.terms.holders(yearTerm))) {
      const dates = this.datesIn(fragment, yearTerm);
      if (dates.length > 0) year.datesByFragment.set(fragment, dates);
      for (const date of dates) {
        if (year.fragmentsByDate.has(date)) year.fragmentsByDate.get(date)!.push(fragment);
        else year.fragmentsByDate.set(date, [fragment]);
      }
    }
    this.years.set(yearTerm, year);
    return year;
  }

  private datesIn(fragment: number, yearTerm: number): CalendarDate[] {
    const { corpus } = this;
    const { tokens, termOfWord } = corpus;
    const dates: CalendarDate[] = [];
    for (let start = corpus.bodyStart(fragment), end = corpus.bodyEnd(fragment), at = start; at < end; at++) {
      const date =
        termOfWord[wordOf(tokens[at])] === yearTerm ? dateAround(corpus, at, start, end) : undefined;
      if (date !== undefined && !dates.includes(date)) dates.push(date);
    }
    return dates;
  }
}
