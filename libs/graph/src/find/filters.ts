import type { DateField, FieldClause } from '../query';
import { nameKey } from '../names/name-key';
import { BETWEEN_VALUES } from './details';

/** Whether one of a fragment's senders or recipients has the filter's words, in any order: "Vann, Isia" is Isia Vann. */
export function partyTest({ value, isExact }: FieldClause): (parties: string) => boolean {
  if (isExact) return (parties) => parties === value || parties.split(BETWEEN_VALUES).includes(value);
  const wordsOf = (text: string): string[] => nameKey(text).toLowerCase().split(' ');
  const wanted = wordsOf(value);
  const prefix = value.endsWith('*') ? wanted.pop()! : '';
  const verdicts = new Map([['', false]]);
  const passes = (party: string): boolean => {
    if (!verdicts.has(party)) {
      const words = wordsOf(party);
      const hasPrefix = words.some((word) => word.startsWith(prefix));
      verdicts.set(party, hasPrefix && wanted.every((word) => words.includes(word)));
    }
    return verdicts.get(party)!;
  };
  return (parties) => parties.split(BETWEEN_VALUES).some(passes);
}

/** A date passes only if all of it does: "2024" is neither before, after nor within June 2024. */
export function dateTest(field: DateField, period: string): (date: string) => boolean {
  if (field === 'date') return (date) => date.startsWith(period);
  return (date) => {
    const [own, limit] = [date.slice(0, period.length), period.slice(0, date.length)];
    return field === 'before' ? own < limit : own > limit;
  };
}
