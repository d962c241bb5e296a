import type { Cost, Fragment, Narrative, RunResult } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import { z } from 'zod';
import { ModelError } from '../../model-error';
import { UnusableReply, type Llm, type Task } from '../llm';
import { objectsIn } from '../objects-in';
import { cut, modelText, SHOWN_CHARACTERS } from './model-text';

const MOST_CONTRARY = 20;

const sentenceSchema = z.object({ text: modelText(800), cites: z.array(z.string()).min(1) });
const replySchema = z.object({
  account: z.array(sentenceSchema).min(1),
  contrary: z.array(sentenceSchema),
  weakestLink: sentenceSchema,
});
type Sentence = z.output<typeof sentenceSchema>;

/** By label. */
type Cited = Map<string, Fragment>;

/** Tells the corridor in words. A reply that cites anything else, or passes over contrary evidence, is refused. */
export async function narrate(
  llm: Llm,
  graph: CaseGraph,
  hypothesis: string,
  result: RunResult,
): Promise<Narrative> {
  const { task, corridor, contrary } = plan(graph, hypothesis, result);
  const all: Cited = new Map([...corridor, ...contrary]);
  const documentIds = [...new Set([...all.values()].map(({ documentId }) => documentId))];
  // What is stored has labels, so that it fits any fragments with the same text.
  const reply = await llm.answer(task, documentIds, (text) => readNarrative(text, corridor, contrary));
  const resolve = ({ text, cites }: Sentence): Narrative['weakestLink'] => ({
    text,
    fragmentIds: [...new Set(cites.map((label) => all.get(label)!.id))],
  });
  return {
    account: reply.account.map(resolve),
    contrary: reply.contrary.map(resolve),
    weakestLink: resolve(reply.weakestLink),
  };
}

/** What `narrate` would cost. It calls no model. */
export async function estimateNarrative(
  llm: Llm,
  graph: CaseGraph,
  hypothesis: string,
  result: RunResult,
): Promise<Cost> {
  return llm.estimateAnswer(plan(graph, hypothesis, result).task);
}

function plan(
  graph: CaseGraph,
  hypothesis: string,
  result: RunResult,
): { task: Task; corridor: Cited; contrary: Cited } {
  const fragmentOf = (id: string): Fragment => graph.fragment(graph.indexOf(id));
  const steps = result.corridors[0]?.steps;
  if (!steps) throw new ModelError('This run found no corridor to tell of.');
  const contraryIds = [...new Set(result.contrary.map(({ fragmentId }) => fragmentId))].slice(
    0,
    MOST_CONTRARY,
  );
  const corridor: Cited = new Map(steps.map(({ fragmentId }, at) => [`F${at + 1}`, fragmentOf(fragmentId)]));
  const contrary: Cited = new Map(contraryIds.map((id, at) => [`X${at + 1}`, fragmentOf(id)]));
  const links = steps.map(({ link }) => link?.reason);
  return { task: narrativeTask(hypothesis, corridor, contrary, links), corridor, contrary };
}

function narrativeTask(
  hypothesis: string,
  corridor: Cited,
  contrary: Cited,
  links: (string | undefined)[],
): Task {
  const show = (cited: Cited): object[] =>
    [...cited].map(([id, { title, text, date, source }]) => ({
      id,
      title,
      text: cut(text, SHOWN_CHARACTERS),
      date,
      source,
    }));
  return {
    prompt: 'narrative/1',
    instructions:
      'A search found a corridor: a chain of fragments of evidence on a hypothesis or question. In "account", ' +
      'tell what the chain shows, step by step, using only what its fragments say. In "contrary", say what ' +
      'each contrary fragment has against it, and leave none out; it is empty only if there are none. In ' +
      '"weakestLink", name the step of your own account that is least supported, and why. Each sentence lists ' +
      'the ids that it rests on in "cites", and has no ids in its text. The account cites only the corridor.',
    material: {
      hypothesis,
      corridor: show(corridor).map((fragment, at) => ({ ...fragment, linkedToPreviousBecause: links[at] })),
      contrary: show(contrary),
    },
    reply: replySchema,
    expectedTokens: 60 * (corridor.size + contrary.size + 2),
  };
}

function readNarrative(text: string, corridor: Cited, contrary: Cited): z.output<typeof replySchema> {
  const reply = objectsIn(text, replySchema).at(-1);
  if (!reply) throw new UnusableReply('The reply lacked an account with citations, or a weakest link.');
  const citesOf = (sentences: Sentence[]): string[] => sentences.flatMap(({ cites }) => cites);
  const strays = [
    ...citesOf(reply.account).filter((label) => !corridor.has(label)),
    ...citesOf([...reply.contrary, reply.weakestLink]).filter(
      (label) => !corridor.has(label) && !contrary.has(label),
    ),
  ];
  if (strays.length > 0) throw new UnusableReply('The narrative cited something outside the corridor.');
  if (![...contrary.keys()].every((label) => citesOf(reply.contrary).includes(label))) {
    throw new UnusableReply('The narrative left out some of the contrary evidence.');
  }
  if (!reply.weakestLink.cites.some((label) => corridor.has(label))) {
    throw new UnusableReply('The weakest link named no step of the corridor.');
  }
  return reply;
}
