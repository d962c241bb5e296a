const MAX_COLUMNS = 110;

/** Evidence and file names may hold escape sequences, which must stay text in a terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

export function wrap(text: string, indent: string): string {
  const width = Math.max(20, Math.min(process.stdout.columns || MAX_COLUMNS, MAX_COLUMNS) - indent.length);
  const pattern = new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S{1,${width}}`, 'gu');
  return (text.match(pattern) ?? []).map((line) => indent + line.trimEnd()).join('\n');
}

export function excerpt(text: string, maxChars: number): string {
  const characters = Array.from(text.slice(0, 4 * maxChars).replace(/\s+/g, ' '));
  return characters.length > maxChars
    ? `${characters.slice(0, maxChars).join('').trimEnd()}…`
    : characters.join('');
}
