import { report } from './report';

const texts = {
  log: `${'The night was quiet. '.repeat(90)}Orla Quill signed for the crate. Nothing else moved.`,
  denial: 'Orla Quill never signed.',
};
const lookup = (id) => ({ id, fragmentId: id, file: `${id}.txt`, locator: {}, text: texts[id] });
const start = texts.log.indexOf('Orla');
const quotes = [{ fragmentId: 'log', text: 'Orla Quill', start, end: start + 10 }];
const step = { fragmentId: 'log', link: null, score: 1, terms: [], stance: 'unjudged' };

function print(fields) {
  const answer = fields && {
    ...{ status: 'answered', confidence: 0.83, form: 'question', verdict: null, sides: null, quotes },
    ...{ fragmentIds: ['log'], missing: [], nearest: [], earlier: [], spellings: [], ...fields },
  };
  const steps = [{ ...step, factors: { someNewFactor: 0.5, idleFactor: 0 } }];
  const corridors = [{ score: 1, support: 'strong', weakestStep: null, steps }];
  const result = {
    outcome: 'found',
    answer,
    corridors,
    ranking: [],
    contrary: [],
    copies: [],
    unmatchedTerms: [],
  };
  return report('Who signed?', result, lookup).replace(/\s+/g, ' ');
}

it('leads with the quote and its source, and marks it deep in a long step', () => {
  const text = print({ spellings: [{ typed: 'Quil', found: 'Quill' }] });
  expect(text).toMatch(
    /Answered\. .* 8 times in 10\. .*“Quill” was searched for.* log\.txt \[log\] “Orla Quill”/,
  );
  expect(text).toMatch(/Corridor \(strong.*»Orla Quill« signed for the crate.*\(some new factor 0\.5\)/);
  expect(text).toContain('Contrary evidence Not checked');
});

it('warns of a lead, and gives no corridor for what was not found', () => {
  expect(print({ status: 'leads' })).toMatch(/Leads only.*may not answer.*Corridor/);
  const text = print({ status: 'not-found', quotes: [], missing: ['the invoice'], nearest: ['denial'] });
  expect(text).toMatch(/Not found.*does not cover “the invoice”.*do not answer 1\. denial\.txt/);
  expect(text).not.toMatch(/Corridor|in 10/);
});

it('gives a statement its sides, or says that they were not checked', () => {
  const sides = { for: ['log'], against: ['denial'] };
  expect(print({ form: 'statement', verdict: 'disputed', sides })).toMatch(
    /Disputed.*Evidence for 1\. log.*Evidence against 1\. denial.*Contrary evidence 1\. denial/,
  );
  expect(print({ form: 'statement', verdict: 'undecided' })).toMatch(
    /held the passages that matter.*for and against were not checked/,
  );
});

it('still reports a run that has no answer', () => {
  expect(print(undefined)).toMatch(/keywords Corridor \(strong.*Stance: not checked/);
});
