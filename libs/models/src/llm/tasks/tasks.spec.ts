import { memoryCache } from '../../testing/memory-cache';
import { graphOfTexts, harbourTexts, QUESTION } from '../../testing/sample';
import { STAND_IN_MODEL, startStandInLlm } from '../../../../../eval/stand-ins/llm';
import { analysePages } from '../analyse-pages';
import { checkModel, Llm } from '../llm';
import { LlmProxy } from '../llm-proxy';
import { CommandMeter } from '../meter';
import { narrate } from './narrative';

let upstream, proxy, llm;
beforeAll(async () => {
  upstream = await startStandInLlm();
  proxy = new LlmProxy({ LITELLM_BASE_URL: `${upstream.url}/v1/`, LITELLM_TIMEOUT_SECONDS: 20 });
});
beforeEach(async () => {
  upstream.reset();
  llm = await Llm.named(STAND_IN_MODEL, proxy, memoryCache(), new CommandMeter(10));
});
afterAll(() => upstream.close());

describe('a narrative', () => {
  const graph = graphOfTexts(harbourTexts(5));
  const [first, denial, second] = [0, 1, 2].map((at) => graph.fragment(at).id);
  const result = {
    corridors: [{ steps: [{ fragmentId: first }, { fragmentId: second }] }],
    contrary: [{ fragmentId: denial }],
  };
  const tell = () => narrate(llm, graph, QUESTION, result);

  it('cites the corridor, covers the contrary evidence, names its weakest link, and is written once', async () => {
    expect(await tell()).toMatchObject({
      account: [{ fragmentIds: [first] }, { fragmentIds: [second] }],
      contrary: [{ fragmentIds: [denial] }],
      weakestLink: { fragmentIds: [second] },
    });
    await tell();
    expect(upstream.calls).toHaveLength(1);
  });

  it.each([
    [{ account: [{ text: 'So.', cites: ['F1', 'F9'] }] }, 'outside the corridor'],
    [{ account: [{ text: 'So.', cites: [graph.fragment(4).id] }] }, 'outside the corridor'],
    [{ account: [{ text: 'So.', cites: ['X1'] }] }, 'outside the corridor'],
    [{ account: [{ text: 'So.', cites: [] }] }, 'lacked an account with citations'],
    [{ contrary: [] }, 'left out some of the contrary evidence'],
    [{ weakestLink: undefined }, 'or a weakest link'],
    [{ weakestLink: { text: 'So.', cites: ['X1'] } }, 'named no step'],
  ])('with %j is refused', async (fault, message) => {
    upstream.answer = ({ sound }) => ({ content: { ...sound, ...fault } });
    await expect(tell()).rejects.toThrow(message);
    expect(upstream.calls).toHaveLength(2);
  });

  it('is taken on the second try, once the model has been told its fault', async () => {
    upstream.answer = ({ body, sound }) =>
      body.messages[0].content.includes('left out') ? undefined : { content: { ...sound, contrary: [] } };
    expect((await tell()).contrary).toHaveLength(1);
  });
});

describe('research', () => {
  const text = 'Harbour news\n\nThe crates (40 in all)\nleft on 3 May. A clerk denied it.';
  const pages = [{ documentId: 'a', text }];
  const claiming = (...excerpts) => {
    const claims = excerpts.map((excerpt, at) => ({
      claim: `Claim ${at}`,
      excerpt,
      reliability: 0.7,
      documentId: 'b',
      start: 0,
    }));
    upstream.answer = ({ material }) => material.page && { content: { claims } };
  };

  it("keeps only verbatim excerpts, in the page's own characters, and proposes three hypotheses", async () => {
    claiming(
      'The crates (40 in all) left on 3 May.',
      'The crates (41 in all) left on 3 May.',
      'a clerk denied it.',
      'The',
      '.* denied it.*',
    );
    const { claims, droppedClaims, hypotheses, notes } = await analysePages(llm, QUESTION, pages);
    const excerpt = 'The crates (40 in all)\nleft on 3 May.';
    expect(claims).toEqual([
      { documentId: 'a', claim: 'Claim 0', excerpt, start: 14, end: 14 + excerpt.length, reliability: 0.7 },
    ]);
    expect([droppedClaims, notes]).toEqual([4, []]);
    expect(hypotheses.map(({ framings }) => framings.length)).toEqual([3, 3, 3]);
    expect(upstream.calls.at(-1).material.claims).toEqual([{ claim: 'Claim 0', reliability: 0.7 }]);
  });

  it('proposes nothing where no claim stands', async () => {
    claiming('Nothing like this is on the page.');
    expect(await analysePages(llm, QUESTION, pages)).toMatchObject({ claims: [], hypotheses: [] });
  });

  it('goes on past a page that fails, and takes no fewer than three hypotheses', async () => {
    upstream.answer = ({ material, sound }) => {
      if (material.claims) return { content: { hypotheses: sound.hypotheses.slice(1) } };
      return material.page === 'Bad' ? { content: 'I cannot.' } : undefined;
    };
    const analysis = await analysePages(llm, QUESTION, [{ documentId: 'b', text: 'Bad' }, ...pages]);
    expect(analysis).toMatchObject({ claims: [{ documentId: 'a' }], hypotheses: [] });
    expect(analysis.notes).toEqual(
      expect.arrayContaining([
        '1 of 2 pages were not read for claims.',
        expect.stringContaining('three different hypotheses'),
      ]),
    );
  });
});

describe("a provider's state", () => {
  const meter = { open: async () => {}, close: async () => {} };
  const state = async (through = proxy) => (await checkModel(through, STAND_IN_MODEL, meter)).state;

  it('is available, no-key or unreachable, and never an exception', async () => {
    expect(await state()).toBe('available');
    upstream.answer = () => ({ status: 401 });
    expect(await state()).toBe('no-key');
    upstream.answer = ({ response }) => new Promise(() => response.end('<html>'));
    expect(await state()).toBe('unreachable');
    expect((await upstream.whileDown(state)).value).toBe('unreachable');
    expect(await state(new LlmProxy({}))).toBe('unreachable');
  });

  it("is found without sending the machine's own OpenAI key", async () => {
    process.env.OPENAI_API_KEY = 'sk-of-this-machine';
    await state(new LlmProxy({ LITELLM_BASE_URL: upstream.url, LITELLM_TIMEOUT_SECONDS: 20 }));
    delete process.env.OPENAI_API_KEY;
    expect(upstream.calls[0].headers.authorization).toBe('Bearer none');
  });
});
