export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const formatPercent = (share: number): string => `${Math.round(share * 100)}%`;
export const formatScore = (score: number): string => score.toFixed(2).replace('-', '−');
export const formatTimes = (times: number): string =>
  ['never', 'once', 'twice'].at(times) ?? `${times} times`;
export const inQuotes = (words: string[]): string => words.map((each) => `“${each}”`).join(', ');

/** `linkStrength` and `link-strength` both read "Link strength". */
export function sentenceCase(name: string): string {
  return capitalise(
    name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/[-_]/g, ' '),
  );
}

/** Drops blank lines, which some files have several of between every two words of a heading. */
export const tidy = (text: string): string =>
  text.replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : gap));

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
