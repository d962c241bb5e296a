import fc from 'fast-check';
import { Tokenizer } from '../text/tokenizer';
import { recoverCells } from './row-cells';
import { rowZones } from './row-zones';
import { BODY } from './segment';

const textOf = (cells) => cells.map(([name, value]) => (name ? `${name}: ${value}` : value)).join('; ');

function recover(cells) {
  const { values, columns } = rowZones(cells);
  const tokenizer = new Tokenizer();
  for (const value of values) tokenizer.add(value);
  const split = tokenizer.tokenCount;
  tokenizer.add(columns);
  tokenizer.add('Sheet1');
  const { tokens, spellings } = tokenizer.finish();
  return recoverCells(
    textOf(cells),
    (zone) => (zone === BODY ? tokens.subarray(0, split) : tokens.subarray(split)),
    spellings,
  );
}

describe('the cells of a row in format 1', () => {
  it.each([
    ['plain', { FirstName: 'Ines', last_name: 'Harrow' }],
    ['with separators in a value', { Subject: 'Re: dues; Note: late', Note: 'none', To: 'a; b' }],
    ['with separators in a name', { 'Time: start': '6:15', 'In; out': 'in', '#': '4' }],
    ['without a name', { '': 'Post: guard', Post: 'cook' }],
    ['unspaced', { 住所: '東京都; 港区', 名前: '山田' }],
  ])('are recovered: %s', (_, row) => expect(recover(Object.entries(row))).toEqual(Object.entries(row)));

  it('lose no character, whatever they hold', () => {
    const piece = fc.string({ unit: fc.constantFrom('a', 'B', '1', '; ', ': ', '. ', '東') });
    const cell = fc.tuple(
      piece,
      piece.map((text) => `${text}x`),
    );
    fc.assert(
      fc.property(fc.array(cell, { minLength: 1 }), (cells) => {
        expect(textOf(recover(cells)).replace(/\W/g, '')).toBe(textOf(cells).replace(/\W/g, ''));
      }),
      { seed: 1 },
    );
  });
});
