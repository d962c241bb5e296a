import type { EntityType } from '@trails/contracts';
import { digitsOf, hasIbanChecksum, TEN_DIGIT_PHONE } from '../../text/codes';
import { declared, type Sight } from './cues';

/** Exports sometimes leave a space in a name: `Ines.Harrow Jr.@example.org`. */
export const MAIL_ADDRESS =
  /(?<![\w.+-])(?:[A-Z][a-z]{1,30}\.[A-Z][a-z]{1,30} (?=[A-Z][a-z]{1,30}\.?@))?\w[\w.+'-]{0,63}@(?:[A-Za-z\d-]{1,63}\.){1,8}[A-Za-z]{2,24}/g;
const WEB_ADDRESS = /\b(?:https?:\/\/|www\.)\S{1,2000}/g;
/** What follows a name in `Ines Harrow/LON/Brandt@Brandt`, and the folders of a path. */
const ROUTE =
  /(?:\/[A-Za-z_]{2,24}){1,4}(?: [A-Z]\w{1,24}){0,2}@\w{1,24}|(?:\/[A-Za-z_]{2,24}){0,2}\/[A-Z]{2,5}\/\w{2,24}|@[A-Z]\w{1,24}/g;
const STREETS = 'Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Boulevard|Blvd|Way|Place|Square|Quay|Parkway';

interface Form {
  type: EntityType;
  /** A quick test that spares most texts the pattern. */
  sign: RegExp;
  /** The identifier is its first group, if it has one. */
  pattern: RegExp;
  holds?(spelling: string): boolean;
}

const FORMS: Form[] = [
  { type: 'email', sign: /@/, pattern: MAIL_ADDRESS },
  { type: 'account', sign: /@/, pattern: /(?<![^\s(])@[a-z_]\w{2,30}\b(?![.@-]\w)/g },
  { type: 'account', sign: /0x/, pattern: /\b0x[\da-fA-F]{40}\b/g },
  {
    type: 'account',
    sign: /[A-Z]{2}\d\d/,
    pattern: /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d[A-Z\d]{0,2})?\b/g,
    holds: (spelling) => hasIbanChecksum(spelling.replaceAll(' ', '').toLowerCase()),
  },
  {
    type: 'account',
    sign: /\d{3}/,
    pattern:
      /\b(?:[Aa]ccount|[Aa]cct\.?|IBAN)(?: number| no\.?| #)?:? ?([A-Z]{0,4}-?\d[\dA-Z-]{3,32}\d)\b(?![.,]\d)/g,
  },
  {
    type: 'phone',
    sign: /\d{3}/,
    pattern: new RegExp(
      String.raw`(?<![\w.,/-])(?:\+\d(?:[ .()-]{0,2}\d){7,14}|${TEN_DIGIT_PHONE.source}|\(?0[1-9]\d{0,3}\)?[ -]\d{3,4}[ -]?\d{3,4})(?!\d)`,
      'g',
    ),
    holds: (spelling) => digitsOf(spelling).length >= 9,
  },
  {
    type: 'address',
    sign: /\d[a-z]? [A-Z]/,
    pattern: new RegExp(
      String.raw`(?<![\w.,:/-])\d{1,5}[a-z]? (?:[A-Z][a-z]{0,20}\.? ){1,3}(?:${STREETS})\b(?! [A-Z][a-z]{2})`,
      'g',
    ),
  },
];

/** Sights the identifiers in a text, and returns it without them and without web addresses, whose words are no names. */
export function takeIdentifiers(text: string, sight: Sight): string {
  let rest = text.replace(WEB_ADDRESS, ';');
  for (const form of FORMS) {
    if (!form.sign.test(rest)) continue;
    rest = rest.replace(form.pattern, (match: string, group: unknown) => {
      const spelling = typeof group === 'string' ? group : match;
      if (form.holds?.(spelling) === false) return match;
      sight(spelling, declared(form.type));
      return ';';
    });
  }
  return rest.replace(ROUTE, ';');
}
