import { startTestServer } from '../../testing/server';
import { launchChromium } from './chromium';
import { toTab } from './tab';

const WAIT_MS = Number(process.env.BROWSER_WAIT_MS ?? 30_000);

/** The address of a case's page, from its route parameters. */
export const casePath = ({ workspaceId, caseId }, page = '') =>
  `/w/${workspaceId}/cases/${caseId}${page && `/${page}`}`;

/**
 * Gives a spec file a real server and Chromium. A test fails if a page throws, breaks the content
 * security policy or asks anything of another origin than its own or its identity provider's.
 * `COLOR_SCHEME=dark` runs the specs, and their checks of contrast, in the dark theme.
 */
export function useBrowser(environment: Record<string, any> = {}) {
  let browser;
  let faults = [];

  const stage = {
    server: undefined as Awaited<ReturnType<typeof startTestServer>>,

    /** Opens `path` in a browser profile of its own, signed in as `person` (from `server.addPerson`) or as nobody. */
    async open(person, path = '/', options = {}) {
      const { url } = stage.server;
      const context = await browser.newContext({
        baseURL: url,
        viewport: { width: 1280, height: 800 },
        colorScheme: process.env.COLOR_SCHEME ?? 'light',
        ...options,
      });
      context.setDefaultTimeout(WAIT_MS);
      if (person) {
        const [name, value] = person.cookie.split('=');
        await context.addCookies([{ name, value, url }]);
      }
      context.on('request', (request) => {
        const allowed = [url, environment.OIDC_ISSUER ?? url];
        if (request.url().startsWith('http') && !allowed.some((origin) => request.url().startsWith(origin)))
          faults.push(`Asked for ${request.url()}`);
      });
      context.on('weberror', (failure) => faults.push(failure.error().stack));
      context.on('console', (message) => {
        if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
      });
      const page = await context.newPage();
      await page.goto(path);
      return toTab(page);
    },

    /** A new workspace with one analyst and one empty case. */
    async newCase(role = 'member') {
      const analyst = await stage.server.addPerson(await stage.server.addWorkspace(), role, 'First Analyst');
      return { analyst, params: await stage.server.addCase(analyst, 'Harbour (fiction)') };
    },
  };

  jest.setTimeout(180_000);
  beforeAll(async () => {
    [stage.server, browser] = await Promise.all([startTestServer(environment), launchChromium()]);
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const seen = faults;
    faults = [];
    expect(seen).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await stage.server?.close();
  });
  return stage;
}
