import type { z } from 'zod';

const KINDS: Record<string, string | undefined> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};
const FORMATS: Record<string, string | undefined> = {
  email: 'an e-mail address, such as name@example.com',
  url: 'a web address, such as https://example.com',
  date: 'a date, such as 2024-03-26',
  datetime: 'a date and time, such as 2024-03-26T09:30:00Z',
  uuid: 'an id',
};
const UNITS: Record<string, string | undefined> = { string: 'character', array: 'item' };

function describeBound(origin: string, comparison: string, bound: number | bigint): string {
  const amount = `${comparison} ${bound.toLocaleString('en')}`;
  const unit = UNITS[origin];
  return unit ? `must have ${amount} ${unit}${bound === 1 ? '' : 's'}` : `must be ${amount}`;
}

/** A fault of input in words for whoever filled in the form. A schema's own message comes before it. */
export function describeIssue(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'is missing' : `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'too_small':
      if (issue.minimum === 1 && UNITS[issue.origin] && !issue.exact) return 'must not be empty';
      return describeBound(
        issue.origin,
        issue.exact ? 'exactly' : issue.inclusive ? 'at least' : 'over',
        issue.minimum,
      );
    case 'too_big':
      return describeBound(
        issue.origin,
        issue.exact ? 'exactly' : issue.inclusive ? 'at most' : 'under',
        issue.maximum,
      );
    case 'invalid_format':
      return `must be ${FORMATS[issue.format] ?? 'written in the expected form'}`;
    case 'invalid_value':
      return `must be ${issue.values.map(String).join(' or ')}`;
    case 'unrecognized_keys':
      return `must not have ${issue.keys.join(' or ')}`;
    default:
      return 'is not in a form that is accepted here';
  }
}
