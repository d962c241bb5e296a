import { nameKey } from '@trails/graph';

/** Tells whether any of the texts holds a phrase, comparing words as the graph compares names. */
export function phraseFinder(texts: string[]): (phrase: string) => boolean {
  let folded: string | undefined;
  const answers = new Map<string, boolean>();
  return (phrase) => {
    folded ??= texts.map((text) => ` ${nameKey(text)} `).join('\n');
    if (!answers.has(phrase)) {
      const key = nameKey(phrase);
      answers.set(phrase, key !== '' && folded.includes(` ${key} `));
    }
    return answers.get(phrase) === true;
  };
}
