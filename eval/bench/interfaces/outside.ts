import { FIRECRAWL_KEY, startStandInFirecrawl } from '../../stand-ins/firecrawl';
import { startStandInLlm } from '../../stand-ins/llm';
import { serveOnLoopback } from '../../stand-ins/loopback';
import { type StandInProvider, startProvider } from '../../stand-ins/sign-on';

/** Stand-ins for every outside service. They answer at once, so a timing is the product's share alone. */
export interface Outside {
  provider: StandInProvider;
  webhookUrl: string;
  /** For a server that uses them all. */
  settings: NodeJS.ProcessEnv;
}

export async function withOutside(work: (outside: Outside) => Promise<void>): Promise<void> {
  const standIns = await Promise.all([
    startProvider(),
    startStandInLlm(),
    startStandInFirecrawl(),
    serveOnLoopback((_request, response) => response.writeHead(204).end()),
  ]);
  const [provider, llm, firecrawl, receiver] = standIns;
  const settings = {
    ...provider.settings,
    PORT: String(provider.settings.PORT),
    OPEN_SIGN_UP: 'true',
    LITELLM_BASE_URL: llm.url,
    LITELLM_API_KEY: '',
    FIRECRAWL_BASE_URL: firecrawl.url,
    FIRECRAWL_API_KEY: FIRECRAWL_KEY,
    HF_ENDPOINT: receiver.url,
    TRAILS_WEBHOOK_NETWORKS: new URL(receiver.url).hostname,
  };
  try {
    await work({ provider, webhookUrl: receiver.url, settings });
  } finally {
    await Promise.all(standIns.map((standIn) => standIn.close()));
  }
}
