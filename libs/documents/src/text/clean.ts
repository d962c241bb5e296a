const LINE_ENDS = /\r\n?|[\v\f\u0085\u2028\u2029]/g;
// eslint-disable-next-line no-control-regex
const CONTROLS = /\x1b\[[\d;]*[A-Za-z]|[\0-\x08\x0e-\x1f\x7f-\x9f\ufeff]/g;
const LONE_SURROGATES = /\p{Surrogate}/gu;

/**
 * Gives every line the same ending and removes control characters and colour codes, which no analyst
 * can see, Postgres cannot always store, and a terminal would obey.
 */
export function clean(text: string): string {
  return text.replace(LINE_ENDS, '\n').replace(CONTROLS, '').replace(LONE_SURROGATES, '\ufffd');
}

export function singleLine(text: string): string {
  return clean(text).replace(/\s+/g, ' ').trim();
}

const MAX_LABEL_CHARS = 300;

/** A title or a source as it is repeated on every passage: one line, of bounded length. */
export function label(text: string | null | undefined): string | undefined {
  return (
    Array.from(singleLine(text ?? '').slice(0, 2 * MAX_LABEL_CHARS))
      .slice(0, MAX_LABEL_CHARS)
      .join('') || undefined
  );
}

/** Data copied from a chat or a wiki comes inside a Markdown fence. Its lines are blanked, to keep line numbers. */
export function unfenced(text: string): string {
  return text.startsWith('```') ? text.replace(/^```\w*[ \t]*$/gm, '') : text;
}

/** The name of a file inside another, as a path that stays inside it. */
export function fileName(name: string): string {
  const parts = (label(name) ?? '').normalize('NFC').split(/[/\\]/);
  return parts.filter((part) => !/^\.{0,2}$/.test(part)).join('/') || 'unnamed';
}
