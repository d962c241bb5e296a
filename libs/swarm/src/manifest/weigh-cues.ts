import { MOST_KEYWORDS, ONE, ratio, readGrammar, times, type CaseGraph, type Cue } from '@trails/graph';
import type { Manifest, WeightedCue } from './manifest';

type Reading = Pick<Manifest, 'framings' | 'cues' | 'asking'>;

/** A name's words are cues too, and an aside or a typed framing only adds to the question. */
const HALF = ONE / 2;
const REQUEST_EMPHASIS = ONE / 4;

/** Turns a question and its framings into cues, in the order in which they were typed. */
export function weighCues(graph: CaseGraph, question: string, typedFramings: string[] | undefined): Reading {
  const { description: found, ...grammar } = readGrammar(question);
  const description = partAmong(typedFramings, question) ?? found;
  const asked = graph.cues(question);
  const framings = typedFramings ?? partsOf(question, description?.text, asked);
  const cues = new Map(asked.map((cue) => [cue.kind + cue.key, weigh(graph, cue, ONE)]));
  framings.forEach((framing, at) => {
    for (const cue of framing === question ? asked : graph.cues(framing)) {
      if (typedFramings && !cues.has(cue.kind + cue.key))
        cues.set(cue.kind + cue.key, { ...weigh(graph, cue, HALF), isAdded: true });
      const known = cues.get(cue.kind + cue.key);
      if (known) known.framings |= 1 << at;
    }
  });
  for (const { kind, key } of description ? graph.cues(description.text) : []) {
    const known = cues.get(kind + key);
    if (known) known.describes = true;
  }
  const describes = description ? (description.isCertain ? ONE : HALF) : 0;
  const hasAngles =
    typedFramings !== undefined && !typedFramings.includes(question) && !question.includes('?');
  return { framings, cues: normalise([...cues.values()]), asking: { ...grammar, describes, hasAngles } };
}

/** A framing that repeats the question from "the" on is taken for its describing part. An LLM splits it so. */
function partAmong(
  framings: string[] | undefined,
  question: string,
): { text: string; isCertain: true } | undefined {
  const text = framings?.find((framing) => /^the \S+ \S+ /i.test(framing) && question.indexOf(framing) > 0);
  return text === undefined ? undefined : { text, isCertain: true };
}

/** The whole question; whom it describes or names; and what it asks about them. */
function partsOf(question: string, description: string | undefined, cues: Cue[]): string[] {
  if (description) {
    return [question, description, question.replace(/\s+/g, ' ').replace(description, '…')];
  }
  const spell = (part: Cue[], gap: string): string => part.map(({ text }) => text).join(gap) || question;
  const names = cues.filter(({ kind }) => kind === 'name');
  const rest = cues.filter(({ named }) => !named);
  if (names.length > 0 && rest.length > 0) return [question, spell(names, ', '), spell(rest, ' ')];
  const terms = cues.filter(({ kind }) => kind === 'term');
  const half = Math.ceil(terms.length / 2);
  return [question, spell(terms.slice(0, half), ' '), spell(terms.slice(-half), ' ')];
}

function weigh(graph: CaseGraph, cue: Cue, share: number): WeightedCue {
  const emphasis = times(
    share,
    cue.isRequest ? REQUEST_EMPHASIS : cue.kind === 'name' || (cue.isAside && !cue.isLabel) ? HALF : ONE,
  );
  return { ...cue, emphasis, weight: times(graph.probe(cue)?.weight ?? 0, emphasis), framings: 0 };
}

/** The rarest cues carry a search; more than these would only slow it. */
function normalise(cues: WeightedCue[]): WeightedCue[] {
  const dropped = new Set(
    cues.length > MOST_KEYWORDS
      ? cues.toSorted((left, right) => right.weight - left.weight).slice(MOST_KEYWORDS)
      : [],
  );
  const kept = cues.filter((cue) => !dropped.has(cue));
  const total = kept.reduce((sum, { weight }) => sum + weight, 0);
  for (const cue of kept) if (cue.weight > 0) cue.weight = Math.max(1, ratio(cue.weight, total));
  return kept;
}
