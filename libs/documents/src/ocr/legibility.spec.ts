import { sift } from './legibility';

const line = (text: string, confidence: number, paragraph = 0) => ({
  paragraph,
  words: text.split(' ').map((word) => ({ text: word, confidence })),
});
const kept = (...lines) => sift(lines).kept.map(({ words }) => words.map(({ text }) => text).join(' '));

describe('what OCR saw', () => {
  it('loses the look-alikes of foreign capitals, but not capitals on a clear page', () => {
    expect(kept(line('AOTOBOP NOCTABKN', 40), line('MOCKBA, CEKPETAPb', 90, 1))).toEqual([]);
    expect(kept(line('PAYMENT TO THE BANK', 95))).toEqual(['PAYMENT TO THE BANK']);
  });

  it('loses a speck at either end of a line', () => {
    expect(kept(line("' The van | left |", 90))).toEqual(['The van | left']);
  });

  it('keeps a doubtful line among clear ones', () => {
    const clear = line('The van left the north quay before midnight', 96);
    expect(kept(clear, line('with Ida', 55))).toHaveLength(2);
    expect(kept(clear, line('vvlth lcla', 55, 1))).toHaveLength(1);
  });
});
