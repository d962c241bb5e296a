import type { IncomingHttpHeaders, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { json } from 'node:stream/consumers';
import { sendJson, serveOnLoopback, type StandIn } from './loopback';

export const STAND_IN_MODEL = 'stand-in';
export const STAND_IN_COST_USD = 0.002;
const PRICES = { input_cost_per_token: 1e-6, output_cost_per_token: 4e-6 };

interface Shown {
  id: string;
  text: string;
}

/** What the tasks send, each its own part. */
interface Material {
  fragments?: Shown[];
  corridor?: Shown[];
  contrary?: Shown[];
  page?: string;
  hypothesis?: string;
  claims?: object[];
}

interface Call {
  body: { model: string; messages: { content: string }[] };
  headers: IncomingHttpHeaders;
  material: Material;
  response: ServerResponse;
}

/** A completion, or with `status` a refusal. */
interface Answer {
  content?: unknown;
  finish?: string;
  status?: number;
  error?: object;
  headers?: OutgoingHttpHeaders;
}

interface Behaviour {
  target: string;
  prices: object;
  calls: Call[];
  /** Gives nothing for the sound reply. */
  answer(call: Call & { sound: object }): Answer | undefined | Promise<Answer | undefined>;
}

export interface StandInLlm extends StandIn, Behaviour {
  judgeCalls(): Call[];
  reset(): StandInLlm;
  /** Stays on its port and drops each connection, so that nothing else can take the address meanwhile. */
  whileDown<Value>(work: () => Promise<Value>): Promise<{ value: Value; attempts: number }>;
}

/** A sound reply to each task, made by rule: a fragment that has "never" in it contradicts. */
export function soundReply(material: Material): object {
  if (material.fragments) {
    return {
      judgements: material.fragments.map(({ id, text }) => ({
        id,
        rationale: `It says: ${text.slice(0, 60)}`,
        relevance: 1 + (text.length % 4),
        quote: text.slice(0, 40),
        stance: /\bnever\b/.test(text) ? 'contradicts' : 'supports',
      })),
    };
  }
  if (material.corridor) {
    const tell = ({ id, text }: Shown): object => ({
      text: `One source has: ${text.slice(0, 60)}`,
      cites: [id],
    });
    return {
      account: material.corridor.map(tell),
      contrary: material.contrary?.map(tell),
      weakestLink: { text: 'One source alone says this.', cites: [material.corridor.at(-1)?.id] },
    };
  }
  if (material.page) {
    const [excerpt] = material.page.split(/(?<=\.)\s/);
    return { claims: [{ claim: `It is said that ${excerpt}`, excerpt, reliability: 0.6 }] };
  }
  const framingsOf = (text: string): string[] =>
    ['record', 'cause', 'denial'].map((angle) => `${text} ${angle}`);
  if (!material.claims) return { framings: framingsOf(material.hypothesis ?? '') };
  return { hypotheses: ['Theft', 'Error', 'Accident'].map((text) => ({ text, framings: framingsOf(text) })) };
}

function usualBehaviour(): Behaviour {
  return { target: 'openai/stand-in-1', prices: PRICES, calls: [], answer: () => undefined };
}

function listing({ target, prices }: Behaviour, path?: string): object {
  if (path === '/v1/models') return { data: [{ id: STAND_IN_MODEL }] };
  return { data: [{ model_name: STAND_IN_MODEL, litellm_params: { model: target }, model_info: prices }] };
}

async function complete(llm: Behaviour, call: Call): Promise<void> {
  llm.calls.push(call);
  const sound = soundReply(call.material);
  const {
    content = sound,
    finish = 'stop',
    status,
    error,
    headers,
  } = (await llm.answer({ ...call, sound })) ?? {};
  if (status) return sendJson(call.response, status, { error: { message: 'Refused', ...error } }, headers);
  const message = {
    role: 'assistant',
    content: typeof content === 'string' ? content : JSON.stringify(content),
  };
  const usage = { prompt_tokens: 1000, completion_tokens: 100, total_tokens: 1100 };
  const choices = [{ index: 0, message, finish_reason: finish }];
  const reply = {
    id: 'reply',
    object: 'chat.completion',
    created: 1,
    model: call.body.model,
    choices,
    usage,
  };
  sendJson(call.response, 200, reply, headers ?? { 'x-litellm-response-cost': STAND_IN_COST_USD });
}

/** Speaks OpenAI's API, with LiteLLM's additions. */
export async function startStandInLlm(): Promise<StandInLlm> {
  const served = await serveOnLoopback(async (request, response) => {
    if (request.method === 'GET') return sendJson(response, 200, listing(llm, request.url));
    const body = (await json(request)) as Call['body'];
    const text = body.messages.at(-1)?.content;
    const material = text?.startsWith('{') ? (JSON.parse(text) as Material) : {};
    await complete(llm, { body, headers: request.headers, material, response });
  });
  const llm: StandInLlm = {
    ...served,
    ...usualBehaviour(),
    judgeCalls: () => llm.calls.filter(({ material }) => material.fragments),
    reset: () => Object.assign(llm, usualBehaviour()),
    async whileDown(work) {
      let attempts = 0;
      const drop = (socket: Socket): unknown => ++attempts && socket.destroy();
      served.server.closeAllConnections();
      served.server.prependListener('connection', drop);
      try {
        return { value: await work(), attempts };
      } finally {
        served.server.off('connection', drop);
      }
    },
  };
  return llm;
}
