import { bootstrapInterval, mcNemar, pairedBootstrap, wilsonInterval } from './statistics';
import { summarise } from './summary';

const repeat = (value, count) => Array(count).fill(value);
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

describe('statistics', () => {
  it("gives Wilson's interval, which has width even when nothing is missed", () => {
    expect(wilsonInterval(0.5, 100)).toEqual(near([0.4038, 0.5962], 4));
    expect(wilsonInterval(1, 20)).toEqual(near([0.8389, 1], 4));
  });

  it('gives a bootstrap interval close to the normal one on a large sample', () => {
    const reach = 1.96 * Math.sqrt(0.25 / 400);
    expect(bootstrapInterval([...repeat(0, 200), ...repeat(1, 200)])).toEqual(
      near([0.5 - reach, 0.5 + reach], 2),
    );
  });

  it('pairs by question, so a small steady lead shows through a wide spread', () => {
    const theirs = Array.from({ length: 50 }, (_, index) => index / 60);
    const lead = pairedBootstrap(
      theirs.map((value) => value + 0.01),
      theirs,
    );
    expect(lead).toMatchObject({ interval: near([0.01, 0.01], 6), wins: 50, ties: 0, losses: 0 });
    expect(lead.p).toBeLessThan(0.001);
    expect(pairedBootstrap(theirs, theirs)).toMatchObject({ p: 1, ties: 50 });
    expect(() => pairedBootstrap([1], [1, 0])).toThrow(/same questions/);
  });

  it("gives McNemar's exact p from the questions that differ", () => {
    const outcomes = (wins, losses) => [
      [...repeat(1, wins), ...repeat(0, losses), ...repeat(1, 30)],
      [...repeat(0, wins), ...repeat(1, losses), ...repeat(1, 30)],
    ];
    expect(mcNemar(...outcomes(9, 1))).toBeCloseTo(22 / 1024, 6);
    expect(mcNemar(...outcomes(0, 0))).toBe(1);
    expect(mcNemar(...outcomes(1500, 1500))).toBe(1);
  });

  it('counts a question once, however many seeds ran', () => {
    const seeds = [
      [1, 1, 0, 0],
      [1, 1, 1, 0],
    ];
    expect(summarise('any5', seeds)).toMatchObject({
      questionCount: 4,
      mean: 0.625,
      seedRange: [0.5, 0.75],
      interval: wilsonInterval(0.625, 4),
    });
  });
});
