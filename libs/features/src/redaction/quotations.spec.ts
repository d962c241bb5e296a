import { phraseFinder } from './phrases';
import { redactQuotations } from './quotations';

const erasure: any = {
  held: phraseFinder(['Pay the courier in cash at pier nine tonight. Tell nobody. Burn this.']),
};

it.each([
  ['in one sentence', 'Odd. She wrote "pay the courier in cash at pier nine". Why?', 'Odd. [erased] Why?'],
  [
    'over a line break',
    'See:\npay the courier in\ncash at pier nine\nOdd.',
    'See:\n[erased]\n[erased]\nOdd.',
  ],
  ['over short sentences', 'Nine tonight. Tell nobody. Burn this. Odd.', '[erased] [erased] [erased] Odd.'],
  ['of five words, which is none', 'I pay the courier in cash myself.', 'I pay the courier in cash myself.'],
])('takes out a quotation %s', (_, text, kept) => {
  expect(redactQuotations(text, erasure)).toBe(kept);
});
