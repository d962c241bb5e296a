import { kindredStems, ONE, ratio, times, type CaseGraph, type Cue } from '@trails/graph';
import type { Manifest, WeightedCue } from './manifest';
import type { Parameters } from './parameters';

type Reading = Pick<Manifest, 'framings' | 'cues' | 'unmatchedTerms'>;

/** The rarest cues carry a search; more than these would only slow it. */
const MAX_CUES = 96;

/** Turns a question and its framings into cues weighted by rarity. */
export function weighCues(
  graph: CaseGraph,
  question: string,
  typedFramings: string[] | undefined,
  parameters: Parameters,
): Reading {
  const asked = graph.cues(question);
  const angles = typedFramings?.map((framing) => graph.cues(framing)) ?? deriveAngles(asked);
  const cues = new Map<string, WeightedCue>();
  const add = (cue: Cue, share: number, framings: number, rarityCap = Infinity): void => {
    const { kind, key, text, named, connecting, counted } = cue;
    const known = cues.get(kind + key);
    if (known) {
      known.framings |= framings;
      return;
    }
    const rarity = Math.min(graph.probe(cue)?.weight ?? 0, rarityCap);
    const worth = times(times(rarity, emphasisOf(cue, parameters)), share);
    const weight = rarity > 0 ? Math.max(1, worth) : 0;
    cues.set(kind + key, {
      kind,
      key,
      text,
      weight,
      framings,
      named,
      connecting,
      ...(counted && { counted }),
    });
  };
  for (const cue of asked) add(cue, ONE, 0);
  angles.forEach((angle, framing) =>
    angle.forEach((cue) => add(cue, parameters.framingTermWeight, 1 << framing)),
  );
  for (const cue of asked.filter(({ kind }) => kind === 'term')) {
    const { framings } = cues.get(cue.kind + cue.key)!;
    for (const key of cue.inflections ?? (cue.named ? [] : kindredStems(cue.key)))
      add({ ...cue, key }, parameters.kindredWeight, framings, graph.probe(cue)?.weight);
  }
  const matched = new Set([...cues.values()].filter(({ weight }) => weight > 0).map(({ text }) => text));
  return {
    framings: typedFramings ?? [question, ...angles.slice(1).map((angle) => wordsOf(angle) || question)],
    cues: normalise([...cues.values()]),
    unmatchedTerms: asked
      .filter(({ kind, text }) => kind === 'term' && !matched.has(text))
      .map(({ text }) => text),
  };
}

function emphasisOf({ kind, connecting, inCapitals }: Cue, parameters: Parameters): number {
  if (kind === 'name') return inCapitals ? parameters.capitalsWeight : parameters.nameWeight;
  return connecting ? parameters.connectingWeight : ONE;
}

/** The whole question; whom and what it names; and what it asks about them. */
function deriveAngles(cues: Cue[]): Cue[][] {
  const named = cues.filter((cue) => cue.named);
  const rest = cues.filter((cue) => !cue.named);
  if (named.length > 0 && rest.length > 0) return [cues, named, rest];
  const terms = cues.filter((cue) => cue.kind === 'term');
  const half = Math.ceil(terms.length / 2);
  return [cues, terms.slice(0, half), terms.slice(-half)];
}

function wordsOf(angle: Cue[]): string {
  const names = angle.filter((cue) => cue.kind === 'name');
  return (names.length > 0 ? names : angle).map(({ text }) => text).join(names.length > 0 ? ', ' : ' ');
}

function normalise(cues: WeightedCue[]): WeightedCue[] {
  const kept = cues
    .filter(({ weight }) => weight > 0)
    .sort((left, right) => right.weight - left.weight)
    .slice(0, MAX_CUES);
  const total = kept.reduce((sum, { weight }) => sum + weight, 0);
  for (const cue of kept) cue.weight = Math.max(1, ratio(cue.weight, total));
  return kept;
}
