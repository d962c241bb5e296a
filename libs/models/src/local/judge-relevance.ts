import { tokenize } from '@trails/graph';
import { compareChains, type Chain } from '@trails/swarm';
import type { Graded, Inquiry } from './inquiry';

const BY_KEYWORDS = 24;
const BY_LIKE_WORDS = 12;
const REVIEWED = 8;
/** Reprints would otherwise take every place. */
const TELLINGS = 2;
const MOST_WORDS_LIKENED = 12;

/** Judges the best starts by the question's own words, and by words of like meaning. No other fragment is read. */
export async function judgeRelevance(inquiry: Inquiry): Promise<Graded[]> {
  const { scout, graph, question } = inquiry;
  const frontier = new Map<number, Chain>();
  const voices: number[] = [];
  const take = (starts: Chain[], count: number): void => {
    const full = frontier.size + count;
    for (const start of starts.toSorted(compareChains)) {
      if (frontier.size === full) break;
      const voice = graph.copies.originalOfProse(start.place.fragment);
      if (frontier.has(start.place.fragment) || voices.filter((each) => each === voice).length === TELLINGS)
        continue;
      frontier.set(start.place.fragment, start);
      voices.push(voice);
    }
  };
  take(scout.starts, BY_KEYWORDS);
  take(await startsByLikeWords(inquiry), BY_LIKE_WORDS);
  return inquiry.rerank([...frontier.values()], () => question, REVIEWED);
}

/** The starts of a search in which each plain word also stands for those of like meaning. */
async function startsByLikeWords(inquiry: Inquiry): Promise<Chain[]> {
  const { manifest, models, scout } = inquiry;
  const plain = manifest.cues
    .filter(({ kind, named, isRequest, isAside }) => kind === 'term' && !named && !isRequest && !isAside)
    .slice(0, MOST_WORDS_LIKENED);
  const alike = await models.liken(plain.map(({ text }) => text.toLowerCase()));
  const cues = manifest.cues.map((cue) => {
    const stems = tokenize(alike[plain.indexOf(cue)]?.join(' ') ?? '').terms.filter(
      (stem) => stem && stem !== cue.key,
    );
    return stems.length > 0 ? { ...cue, forms: [...new Set([...(cue.forms ?? []), ...stems])] } : cue;
  });
  // Their promise is put on the scale of the plain search, by the best of each.
  const { starts } = inquiry.scoutWith({ cues });
  const [own, other] = [scout.starts, starts].map((chains) =>
    Math.max(0, ...chains.map(({ promise }) => promise)),
  );
  for (const start of starts) start.promise += own - other;
  return starts;
}
