import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const STAND_IN_MODEL = 'stand-in';
export const STAND_IN_COST_USD = 0.002;
const PRICES = { input_cost_per_token: 1e-6, output_cost_per_token: 4e-6 };

/** A sound reply to each task, made by rule: a fragment that has "never" in it contradicts. */
export function soundReply(material) {
  if (material.fragments) {
    return {
      judgements: material.fragments.map(({ id, text }) => ({
        id,
        rationale: `It says: ${text.slice(0, 60)}`,
        relevance: 1 + (text.length % 4),
        stance: /\bnever\b/.test(text) ? 'contradicts' : 'supports',
      })),
    };
  }
  if (material.corridor) {
    const tell = ({ id, text }) => ({ text: `One source has: ${text.slice(0, 60)}`, cites: [id] });
    return {
      account: material.corridor.map(tell),
      contrary: material.contrary.map(tell),
      weakestLink: { text: 'One source alone says this.', cites: [material.corridor.at(-1).id] },
    };
  }
  if (material.page) {
    const [excerpt] = material.page.split(/(?<=\.)\s/);
    return { claims: [{ claim: `It is said that ${excerpt}`, excerpt, reliability: 0.6 }] };
  }
  const framingsOf = (text) => ['record', 'cause', 'denial'].map((angle) => `${text} ${angle}`);
  if (!material.claims) return { framings: framingsOf(material.hypothesis ?? '') };
  return { hypotheses: ['Theft', 'Error', 'Accident'].map((text) => ({ text, framings: framingsOf(text) })) };
}

/**
 * A loopback server that speaks OpenAI's API, with LiteLLM's additions. `answer` is given each call, and
 * returns `{ content, finish }`, or `{ status, error, headers }`, or nothing for the sound reply.
 */
export async function startStandInLlm() {
  const server = createServer(async (request, response) => {
    const send = (status, body, headers = {}) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify(body));
    if (request.method === 'GET') return send(...listing(request.url));

    const body = await json(request);
    const text = body.messages.at(-1).content;
    const call = {
      body,
      headers: request.headers,
      material: text.startsWith('{') ? JSON.parse(text) : {},
      response,
    };
    llm.calls.push(call);
    const sound = soundReply(call.material);
    const {
      content = sound,
      finish = 'stop',
      status,
      error,
      headers,
    } = (await llm.answer({ ...call, sound })) ?? {};
    if (status) return send(status, { error: { message: 'Refused', ...error } }, headers);
    const message = {
      role: 'assistant',
      content: typeof content === 'string' ? content : JSON.stringify(content),
    };
    const usage = { prompt_tokens: 1000, completion_tokens: 100, total_tokens: 1100 };
    const choices = [{ index: 0, message, finish_reason: finish }];
    send(
      200,
      { id: 'reply', object: 'chat.completion', created: 1, model: body.model, choices, usage },
      headers ?? { 'x-litellm-response-cost': STAND_IN_COST_USD },
    );
  });

  function listing(path) {
    if (path === '/v1/models') return [200, { data: [{ id: STAND_IN_MODEL }] }];
    return [
      200,
      {
        data: [{ model_name: STAND_IN_MODEL, litellm_params: { model: llm.target }, model_info: llm.prices }],
      },
    ];
  }

  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const llm = {
    url: `http://127.0.0.1:${port}`,
    target: 'openai/stand-in-1',
    prices: PRICES,
    calls: [],
    answer: () => undefined,
    judgeCalls: () => llm.calls.filter(({ material }) => material.fragments),
    reset: () =>
      Object.assign(llm, { calls: [], answer: () => undefined, target: 'openai/stand-in-1', prices: PRICES }),
    /** Stays on its port and drops each connection, so that nothing else can take the address meanwhile. */
    async whileDown(work) {
      let attempts = 0;
      const drop = (socket) => ++attempts && socket.destroy();
      server.closeAllConnections();
      server.prependListener('connection', drop);
      try {
        return { value: await work(), attempts };
      } finally {
        server.off('connection', drop);
      }
    },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return llm;
}
