import { compareText, type Matches, personKey, sortInSteps } from '@trails/graph';
import type { Work } from '../off-loop';

export interface Form {
  text: string;
  fragments: number[];
  isOther: boolean;
}

export interface FoundValue {
  value: string;
  forms: Form[];
  /** Each once, in the order of the forms. */
  fragments: number[];
}

/** "Quill" and "O Quill" may be Orla Quill. "Petra Quill" is someone else. */
function isOtherThan(value: string, form: string): boolean {
  const [own, found] = [personKey(value).split(' '), personKey(form).split(' ')];
  const isOwn = (word: string): boolean =>
    own.includes(word) ||
    (/^(?:\p{L}|mrs?|ms|dr)$/u.test(word) && (word.length > 1 || own[0].startsWith(word)));
  return own.join('') !== found.join('') && !found.every(isOwn);
}

/** Values that turn up as another name or number come first: those are what nobody would have searched for. */
export function* rankMatches(values: string[], matches: Matches, isExact: boolean): Work<FoundValue[]> {
  const ranked: FoundValue[] = [];
  for (const [at, byForm] of matches) {
    const forms: Form[] = [];
    for (const [text, fragments] of byForm) {
      forms.push({ text, fragments, isOther: !isExact && isOtherThan(values[at], text) });
      yield;
    }
    forms.sort(
      (left, right) =>
        Number(right.isOther) - Number(left.isOther) || right.fragments.length - left.fragments.length,
    );
    ranked.push({
      value: values[at],
      forms,
      fragments: [...new Set(forms.flatMap(({ fragments }) => fragments))],
    });
  }
  return yield* sortInSteps(
    ranked,
    (left, right) =>
      Number(right.forms[0].isOther) - Number(left.forms[0].isOther) ||
      right.forms[0].fragments.length - left.forms[0].fragments.length ||
      compareText(left.value, right.value),
  );
}
