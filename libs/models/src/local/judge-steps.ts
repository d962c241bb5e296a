import {
  columnsOf,
  HEADING,
  isPiece,
  MAX_WEIGHT,
  NO_KEY,
  ONE,
  positionOfName,
  WEIGHT_BITS,
  type CaseGraph,
} from '@trails/graph';
import { compareChains, type Chain, type Judgements, type Scorer } from '@trails/swarm';
import { bestOf, gradeOfReading, type Graded, type Inquiry } from './inquiry';
import { descriptionIn, withName } from './reword';

export interface JudgedSteps extends Pick<Judgements, 'described' | 'bridges'> {
  steps: Graded[];
  worthReading: Chain[];
}

const DESCRIPTIONS_RANKED = 10;
const DESCRIPTIONS_REVIEWED = 5;
const DESCRIPTIONS_READ = 3;
const STARTS_FOLLOWED = 3;
const STEPS_OVER_NAME = 16;
const OTHER_STEPS = 7;
const STEPS_REVIEWED = 6;
const STEPS_READ = 4;
/** In log-odds, for a name that the reader is sure of. */
const MEANT_WORTH = 14;
/** A step whose promise is further than this behind the best start's is not worth a model's time. */
const STEP_GAP = 7000;

/**
 * Finds whom the question describes, and asks the rest of it, with that name put in, of the passages that the
 * name leads to. Where it describes nobody, the keywords' best steps are judged in the same way.
 */
export async function judgeSteps(inquiry: Inquiry, relevance: Graded[]): Promise<JudgedSteps> {
  const description = descriptionIn(inquiry);
  const described = description
    ? await inquiry.rerank(fitting(inquiry.scout), () => description, DESCRIPTIONS_REVIEWED)
    : [];
  const read = bestOf(described, DESCRIPTIONS_READ);
  const bridges = await readBridges(inquiry, read, `Who or what is ${description}?`);
  const scout =
    bridges.length > 0
      ? inquiry.scoutWith({ judgements: { scorer: 'scout', relevance: [], stances: [], bridges } })
      : inquiry.scout;
  const followed = new Set(
    [...read, ...bestOf(relevance, STARTS_FOLLOWED)].map(({ place }) => place.fragment),
  );
  const starts = scout.starts
    .toSorted(compareChains)
    .filter(({ place }, rank) => rank < STARTS_FOLLOWED || followed.has(place.fragment));
  const onward = starts.map((start) => scout.extensionsOf(start).toSorted(compareChains));
  const overNames = onward.flatMap((steps) =>
    steps.filter((step) => meantGrade(scout, step) > 0).slice(0, STEPS_OVER_NAME),
  );
  const others = onward
    .flat()
    .filter((step) => !overNames.includes(step) && step.promise >= starts[0].promise - STEP_GAP);
  const chosen = [...overNames, ...others.sort(compareChains).slice(0, OTHER_STEPS)];
  const steps = await inquiry.rerank(
    chosen,
    (step) => questionAt(inquiry, step),
    description ? STEPS_REVIEWED : 0,
  );
  // Almost any name has a passage that answers the rest, so a step is only as good as the name that it runs on.
  const merits = steps.map(({ chain, logOdds }) => ({
    chain,
    logOdds: logOdds + (MEANT_WORTH * meantGrade(scout, chain)) / ONE,
  }));
  return { described: inquiry.gradesOf(described), bridges, steps, worthReading: bestOf(merits, STEPS_READ) };
}

/** The question as it stands at a chain's last step. */
export function questionAt(inquiry: Inquiry, { previous, edge }: Chain): string {
  if (!previous || !edge || edge.fromToken === NO_KEY) return inquiry.question;
  return withName(inquiry, previous.holds, fullNameOf(inquiry.graph, previous.place.fragment, edge.key));
}

function fitting({ starts, terrain: { question } }: Scorer): Chain[] {
  const fit = ({ holds, promise }: Chain): number =>
    2 * question.match(holds, (at) => question.cues[at].describes === true) + promise;
  return starts.toSorted((left, right) => fit(right) - fit(left)).slice(0, DESCRIPTIONS_RANKED);
}

function meantGrade({ terrain: { guidance } }: Scorer, { previous, edge }: Chain): number {
  return edge!.fromToken === NO_KEY ? 0 : guidance.meantGrade(previous!.place.fragment, edge!.key);
}

/** A link may run on a surname, where the passage has the whole name. */
function fullNameOf({ names }: CaseGraph, fragment: number, name: number): string {
  const { dictionary, postings } = names;
  const longer = columnsOf(postings.byFragment, fragment).find((other) =>
    dictionary.isShortFormOf(name, other),
  );
  return names.spell(dictionary.wordCount(name) === 1 ? (longer ?? name) : name);
}

async function readBridges(
  inquiry: Inquiry,
  starts: Chain[],
  question: string,
): Promise<NonNullable<Judgements['bridges']>> {
  const { graph, models } = inquiry;
  const pairs = starts.map((start) => inquiry.pairOf(question, start));
  return (await models.read(pairs)).flatMap(([from, to, logOdds], at) => {
    const { fragment } = starts[at].place;
    const name = nameIn(inquiry, fragment, pairs[at].texts[1].slice(from, to));
    if (name === undefined) return [];
    const token = positionOfName(graph.names, name, fragment) - graph.corpus.zoneStart(fragment, HEADING);
    return [[inquiry.idOf(starts[at]), token, gradeOfReading(logOdds)]];
  });
}

/** The fullest of a fragment's names that some words give, or give a short form of. */
function nameIn({ graph, scout }: Inquiry, fragment: number, words: string): number | undefined {
  const {
    dictionary,
    postings: { byFragment },
  } = graph.names;
  const given = graph
    .cues(words)
    .flatMap((cue) => (cue.kind === 'name' ? (graph.probe(cue)?.key ?? []) : []));
  const merit = (cell: number): number =>
    dictionary.wordCount(cell >> WEIGHT_BITS) - Number(isPiece(cell & MAX_WEIGHT));
  const [cell] = [...byFragment.cells.subarray(byFragment.starts[fragment], byFragment.ends[fragment])]
    .filter((each) => {
      const name = each >> WEIGHT_BITS;
      return (
        !scout.terrain.question.names.includes(name) &&
        given.some((other) => other === name || dictionary.isShortFormOf(other, name))
      );
    })
    .sort((left, right) => merit(right) - merit(left));
  return cell === undefined ? undefined : cell >> WEIGHT_BITS;
}
