export function wordList(words: string): string[] {
  return words.trim().split(/\s+/);
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(wordList(words));
}
