import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { soundReply } from '../../../eval/stand-ins/llm';

const textOf = (content) =>
  typeof content === 'string' ? content : content.map(({ text }) => text).join('');
const lastMessage = ({ messages }) => textOf(messages.at(-1).content);

/** Each provider's own wire format, by the end of its path: how to read a request, and how to answer it. */
const formats = {
  '/chat/completions': [
    lastMessage,
    (content, { model }) => ({
      id: 'reply',
      object: 'chat.completion',
      created: 1,
      model,
      choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop' }],
      usage: { prompt_tokens: 1000, completion_tokens: 100, total_tokens: 1100 },
    }),
  ],
  '/v1/messages': [
    lastMessage,
    (text, { model, tools }) => ({
      id: 'reply',
      type: 'message',
      role: 'assistant',
      model,
      content: [
        tools
          ? { type: 'tool_use', id: 'use', name: tools[0].name, input: JSON.parse(text) }
          : { type: 'text', text },
      ],
      stop_reason: tools ? 'tool_use' : 'end_turn',
      usage: { input_tokens: 1000, output_tokens: 100 },
    }),
  ],
  ':generateContent': [
    ({ contents }) => textOf(contents.at(-1).parts),
    (text) => ({
      candidates: [{ content: { role: 'model', parts: [{ text }] }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 1000, candidatesTokenCount: 100, totalTokenCount: 1100 },
    }),
  ],
  '/api/chat': [
    lastMessage,
    (content, { model }) => ({
      model,
      message: { role: 'assistant', content },
      done: true,
      prompt_eval_count: 1000,
      eval_count: 100,
    }),
  ],
};

/** Stands in for every provider behind the proxy. As its HTTP proxy too, it refuses whatever would leave loopback. */
export async function startProviders() {
  const server = createServer(async (request, response) => {
    const send = (status, body, headers = {}) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify(body));
    const format = Object.entries(formats).find(([end]) => request.url.split('?')[0].endsWith(end))?.[1];
    if (!format) return send(404, {});
    const [read, write] = format;
    const body = await json(request);
    providers.calls.push({ body, atMs: performance.now() });
    const fault = providers.faults.shift();
    if (fault) return send(fault.status, { error: fault.error }, fault.headers);
    const asked = read(body);
    send(200, write(JSON.stringify(soundReply(asked.startsWith('{') ? JSON.parse(asked) : {})), body));
  });
  server.on('connect', (_request, socket) => socket.destroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const providers = {
    url: `http://127.0.0.1:${server.address().port}`,
    calls: [],
    /** Each is the answer to one call. */
    faults: [],
    close: () => server.close().closeAllConnections(),
  };
  return providers;
}
