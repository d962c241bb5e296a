import { compareText, ratio, ROW } from '@trails/graph';
import type { Answer } from '@trails/contracts';
import { EARLIER_LISTED, earlierWords } from '../result/contrary';
import { isPadded, MAX_CORRIDORS } from '../result/corridors';
import { FULL_RANK, type Ranked } from '../result/ranking';
import type { Standing } from '../result/standing';
import type { Weighed } from '../result/weigh-chains';
import { fragmentsOf, passesThrough, type Chain } from '../terrain/chain';
import type { Terrain } from '../terrain/terrain';

/** The chains that an answer rests on, best first. */
export interface Citations {
  form: Answer['form'];
  chains: Chain[];
  /** For the latest word: the fragments with an earlier one, newest first. */
  earlier: number[];
}

const MOST_MEMBERS = 30;
const MOST_OF_JOIN = 3;
/** A join's odds are spread over many steps, so a step is cited from this much less of them. */
const JOIN_LENIENCE = 6;
/** A member of a list, or a later word, may be this much weaker than the first: a sixteenth of the odds. */
const ALIKE_WITHIN = 4000;

export function cite(
  terrain: Terrain,
  starts: Chain[],
  { chains, ranked, corridors: [best] }: Standing,
  runnerUpFrom: number,
): Citations {
  const { form } = terrain.manifest.asking;
  const { revisions } = terrain.graph;
  const { fragment } = best.chain.place;
  const superseded = revisions.tellsEvent(fragment) ? [] : earlierWords(terrain, fragment);
  if (form !== 'statement' && superseded.length > 0) {
    return { form: 'latest', chains: [best.chain], earlier: superseded.slice(0, EARLIER_LISTED) };
  }
  const alike = best.chain.previous ? [] : alikeStarts(terrain, starts, best.chain);
  if (form === 'latest' && alike.length > 1) return latestAmong(terrain, alike);
  const members =
    form === 'list'
      ? alike
      : form === 'question'
        ? alike.filter((each) => areEntries(terrain, best.chain, each))
        : [];
  if (members.length > 1) return { form: 'list', chains: members.slice(0, MOST_MEMBERS), earlier: [] };
  if (terrain.manifest.asking.describes > 0)
    return { form, chains: withOtherJoins(best.chain, chains, runnerUpFrom), earlier: [] };
  const runnerUp = nextBest(terrain, best.chain, chains, ranked, runnerUpFrom);
  return { form, chains: runnerUp ? [best.chain, runnerUp] : [best.chain], earlier: [] };
}

/** Who is meant is seldom certain, so a join cites the next likeliest ways across too, up to three fragments in all. */
function withOtherJoins(best: Chain, chains: Weighed[], runnerUpFrom: number): Chain[] {
  const cited = [best];
  for (const { chain, share } of chains) {
    if (share < runnerUpFrom / JOIN_LENIENCE) break;
    const [before, after] = [cited, [...cited, chain]].map((each) => new Set(each.flatMap(fragmentsOf)).size);
    const isWanted = (chain.previous || share >= runnerUpFrom) && !chain.contrary && !isPadded(chain);
    if (isWanted && after > before && after <= MOST_OF_JOIN) cited.push(chain);
  }
  // A start that fits the description says who is meant. The answer lies at the end of the step from it.
  const onward = cited.find(({ previous }) => previous === best);
  return onward && !best.previous ? [onward, ...cited.slice(1).filter((each) => each !== onward)] : cited;
}

/** The strongest chain through the likeliest fragment that the best chain lacks, if that is likely enough. */
function nextBest(
  { graph: { copies } }: Terrain,
  best: Chain,
  chains: Weighed[],
  ranked: Ranked[],
  from: number,
): Chain | undefined {
  const voices = fragmentsOf(best).map((fragment) => copies.originalOfProse(fragment));
  const next = ranked.find(({ fragment }) => !voices.includes(copies.originalOfProse(fragment)));
  if (!next || ratio(next.score, FULL_RANK) < from) return undefined;
  const found = chains.find(
    ({ chain }) => !chain.contrary && !isPadded(chain) && passesThrough(chain, next.fragment),
  )?.chain;
  if (!found) return undefined;
  // A second chain of its own is worth citing only for another part of the question.
  const isAnotherPart = found.holds.some((hold, at) => hold > 0 && best.holds[at] === 0);
  return isAnotherPart || fragmentsOf(found).filter((fragment) => !passesThrough(best, fragment)).length === 1
    ? found
    : undefined;
}

/** The corridors to show. The first leads to the first quote, and goes on to the next if one of its steps does. */
export function corridorsOf({ chains: cited }: Citations, { chains, corridors }: Standing): Weighed[] {
  const lead = cited.find(({ previous }) => previous === cited[0]) ?? cited[0];
  const first = chains.find(({ chain }) => chain === lead) ?? corridors[0];
  const isWithinFirst = ({ chain }: Weighed): boolean =>
    fragmentsOf(chain).every((fragment) => passesThrough(first.chain, fragment));
  return [first, ...corridors.filter((each) => !isWithinFirst(each))].slice(0, MAX_CORRIDORS);
}

export function citedFragments({ chains }: Citations): number[] {
  return [...new Set(chains.flatMap(fragmentsOf))];
}

/** The best start, then those that hold all that it does of the question and are nearly as strong, each voice once. */
function alikeStarts({ question, graph }: Terrain, starts: Chain[], best: Chain): Chain[] {
  const mask = question.maskOf(best.holds);
  const voices = new Set<number>();
  return [best, ...starts.toSorted((left, right) => right.promise - left.promise)].filter((start) => {
    if ((question.maskOf(start.holds) & mask) !== mask || start.promise < best.promise - ALIKE_WITHIN)
      return false;
    const voice = graph.copies.originalOfProse(start.place.fragment);
    return !voices.has(voice) && voices.add(voice);
  });
}

/** Two people's rows in one table, or two events told in the same words: each answers, and neither is the better. */
function areEntries(
  { graph, manifest }: Terrain,
  { place: { fragment: one } }: Chain,
  { place: { fragment: other } }: Chain,
): boolean {
  const { fragments, names, revisions } = graph;
  if (one === other || revisions.rivalsOf(one).includes(other)) return true;
  const [subject, otherSubject] = [names.subjects[one], names.subjects[other]];
  return (
    manifest.asking.wants === 'name' &&
    fragments.shareDocumentAs(ROW, one, other) &&
    subject >= 0 &&
    otherSubject >= 0 &&
    subject !== otherSubject
  );
}

function latestAmong({ graph: { fragments } }: Terrain, alike: Chain[]): Citations {
  const dateOf = ({ place }: Chain): string => fragments.passage(place.fragment).date ?? '';
  const [latest, ...rest] = alike.toSorted((left, right) => compareText(dateOf(right), dateOf(left)));
  const earlier = rest.filter((chain) => dateOf(chain) !== '' && dateOf(chain) < dateOf(latest));
  return {
    form: 'latest',
    chains: [latest],
    earlier: earlier.slice(0, EARLIER_LISTED).map(({ place }) => place.fragment),
  };
}
