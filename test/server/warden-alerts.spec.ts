import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { routes } from '@trails/contracts';
import { Webhook } from 'standardwebhooks';
import { until } from '../testing/person';
import { startTestServer } from '../testing/server';
import { openScene } from '../testing/warden';

let server, scene, admin, params, listener, port;
let received = [];
let answer = { status: 204, headers: {} };

beforeAll(async () => {
  listener = createServer(async (request, response) => {
    received.push({ path: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(answer.status, answer.headers).end();
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  port = listener.address().port;
  server = await startTestServer();
  scene = await openScene(server);
  ({ admin, params } = scene);
}, 180_000);
afterAll(async () => {
  await server.close();
  listener.close();
});
beforeEach(() => {
  received = [];
  answer = { status: 204, headers: {} };
});

const setWebhook = async (host) =>
  (await admin.api(routes.setWebhook, { params, body: { url: `http://${host}:${port}/hook` } })).secret;
const testWebhook = async () => (await admin.api(routes.testWebhook, { params })).lastFailure;

it.each(['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]'])(
  'does not let a webhook reach a listener of this machine as %s',
  async (host) => {
    await setWebhook(host);
    expect(await testWebhook()).toMatch(/not a public one/);
    expect(received).toEqual([]);
  },
);

describe('where the operator allows the address', () => {
  let secret;
  beforeAll(async () => {
    server.config.settings.TRAILS_WEBHOOK_NETWORKS = ['127.0.0.1/32'];
    secret = await setWebhook('127.0.0.1');
  });
  const verified = ({ body, headers }) => new Webhook(secret).verify(body, headers);

  it('follows no redirect', async () => {
    answer = { status: 307, headers: { location: '/elsewhere' } };
    expect(await testWebhook()).toBe('The receiver answered 307.');
    expect(received.map(({ path }) => path)).toEqual(['/hook']);
  });

  it('sends a quarantine signed, with no names, and again under the same id until it is taken', async () => {
    answer.status = 500;
    await scene.submit(await scene.addAnalyst('Forger'), scene.forgery());
    await until(
      async () =>
        (await admin.api(routes.getWebhook, { params })).lastFailure === 'The receiver answered 500.',
    );
    answer.status = 204;
    await server.sql('UPDATE webhook_deliveries SET due_at = now()');
    await until(async () => (await server.sql('SELECT FROM webhook_deliveries')).length === 0);

    const [{ id: recordId }] = await scene.records();
    const message = { type: 'warden.quarantine', data: { workspaceId: params.workspaceId, recordId } };
    expect(received.map(verified)).toMatchObject([message, message]);
    expect(received[1].headers['webhook-id']).toBe(received[0].headers['webhook-id']);
    expect(received[0].body).not.toMatch(/Forger|Harbour/);
  });

  it('sweeps on schedule, and says once that a sweep is overdue when no worker is left', async () => {
    server.config.settings.TRAILS_SWEEP_SECONDS = 3;
    await server.restart();
    await server.sql('UPDATE deposits SET amount = 1');
    await until(async () => (await scene.records()).at(-1).kind === 'tampering');

    await server.stopWorker();
    const { sweptAt } = await admin.api(routes.getCaseSweep, { params });
    const isAlarm = ({ text }) => text.includes(sweptAt);
    await until(() =>
      received.map(verified).some(({ type, data }) => type === 'warden.sweep-overdue' && isAlarm(data)),
    );
    expect((await scene.reviewer.api(routes.listNotices, { params })).items.filter(isAlarm)).toHaveLength(1);
    expect((await admin.api(routes.listSweeps, { params })).items).toMatchObject([{ overdue: true }]);
  }, 120_000);
});
