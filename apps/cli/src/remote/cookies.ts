import { fetchFromServer } from './through-proxy';

/** A `fetch` that sends back the cookies that it has been given. It is for one host, and sends them to any. */
export function fetchWithCookies(firstCookie?: string): typeof fetch {
  const jar = new Map<string, string>();
  const keep = (line: string): unknown => jar.set(line.split('=')[0], line.split(';')[0]);
  if (firstCookie) keep(firstCookie);
  return async (url, init) => {
    const headers = new Headers(init?.headers);
    if (jar.size > 0) headers.set('cookie', [...jar.values()].join('; '));
    const response = await fetchFromServer(url, { ...init, headers });
    response.headers.getSetCookie().forEach(keep);
    return response;
  };
}
