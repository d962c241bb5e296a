import { read } from './files';

const HEADERS = {
  From: 'Ida Holm <ida@ness.example>',
  To: 'Per Ness <per@ness.example>',
  Subject: 'Re: Pier',
  Date: 'Thu, 14 Mar 2024 23:30:00 -0500',
};

export function mail(body: string, headers: Record<string, string> = {}) {
  const lines = Object.entries({ ...HEADERS, ...headers }).map(([name, value]) => `${name}: ${value}\n`);
  return `${lines.join('')}\n${body}\n`;
}

export function multipart(kind: string, ...parts: [type: string, content: string | Uint8Array][]) {
  const body = parts.map(
    ([type, content]) =>
      `--b\nContent-Type: ${type}\nContent-Transfer-Encoding: base64\n\n${Buffer.from(content).toString('base64')}\n`,
  );
  return mail(`${body.join('')}--b--`, { 'Content-Type': `multipart/${kind}; boundary=b` });
}

/** Finds the passage of a file that holds some words. */
export async function finder(name: string, content: string | Uint8Array) {
  const { passages, text } = await read(name, content);
  for (const { locator, text: held } of passages) expect(text.slice(locator.start, locator.end)).toBe(held);
  return (words: string) => passages.find((passage) => passage.text.includes(words));
}
