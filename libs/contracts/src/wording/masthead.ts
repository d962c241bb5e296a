import type { Fragment } from '../engine';
import { tidy } from './text';

const MASTHEAD = { lines: 6, lineLength: 40 };

/** A text without the outlet, headline, byline and date that open it, which its title and citation repeat. */
export function withoutMasthead({ text, title, date }: Fragment): string {
  const lines = tidy(text).split('\n');
  const headline = date === undefined ? -1 : lines.slice(0, MASTHEAD.lines).indexOf(title ?? '');
  const body = lines.findIndex((line, index) => index > headline && line.length > MASTHEAD.lineLength);
  return lines.slice(headline < 0 || body < 0 || body > MASTHEAD.lines ? 0 : body).join('\n');
}
