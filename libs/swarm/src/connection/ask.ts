import type { RunRequest } from '@trails/contracts';
import { type DrawnRelation, type Entities, type Entity, type Steps, Ties } from '@trails/graph';
import { type Manifest, RunRequestError } from '../manifest/manifest';
import { admissionFor } from '../terrain/admission';
import { surveyConnection } from './survey';

/** A name, a number or an address. "How is smoking linked to cancer?" asks about no two entities. */
const END = String.raw`(?:the )?((?:[\p{Lu}\p{Lo}\d+]|\S+@).{0,100}?)`;
const TIED = '(?:connected|linked|tied)';
const NOUN = '(?:connections?|links?|ties?)';
const PHRASINGS = [
  `[Hh]ow (?:is|are|was|were) ${END} ${TIED} (?:to|with) ${END}`,
  `[Hh]ow (?:are|were) ${END} and ${END} ${TIED}`,
  `[Ww]hat (?:connects|links|ties) ${END} (?:to|and|with) ${END}`,
  `[Ww]hat(?: is| are| was|['’]s) the ${NOUN} between ${END} and ${END}`,
].map((phrasing) => new RegExp(`^${phrasing} ?[?.]?$`, 'u'));

/** Paths are few and short beside the chains of a search, but the weaker ones are wanted too. */
const PROMISE_GAP = 20_000;
const TICKS = 12;

function endsTyped(question: string): string[] | undefined {
  return PHRASINGS.map((phrasing) => phrasing.exec(question))
    .find(Boolean)
    ?.slice(1);
}

/** Whether a request may be for the paths between two entities. It needs no graph. */
export function mayAskConnection({ between, question, start }: Partial<RunRequest>): boolean {
  return between !== undefined || (start === undefined && endsTyped(question ?? '') !== undefined);
}

function endsOf(entities: Entities, { between, question, start }: RunRequest): Entity[] | undefined {
  if (!between) {
    const ends = (start === undefined ? endsTyped(question) : undefined)?.flatMap(
      (end) => entities.named(end) ?? [],
    );
    return new Set(ends).size === 2 ? ends : undefined;
  }
  if (start !== undefined) throw new RunRequestError('A run between two entities takes no start.');
  const ends = between.map((id) => {
    const entity = entities.find(id);
    if (!entity) throw new RunRequestError(`The evidence has no entity "${id}".`);
    return entity;
  });
  if (ends[0] === ends[1]) throw new RunRequestError('Choose two different entities.');
  return ends;
}

/** Turns the manifest of a request for two entities' connection into one that walks their ties. Others stay as they are. */
export function* withConnection(
  manifest: Manifest,
  request: RunRequest,
  entities: Entities,
  relations: readonly DrawnRelation[] = [],
): Steps<Manifest> {
  const ends = endsOf(entities, request);
  if (!ends) return manifest;
  const ties = new Ties(entities, { relations, admits: admissionFor(entities.graph, manifest) });
  return {
    ...manifest,
    parameters: { ...manifest.parameters, promiseGap: PROMISE_GAP },
    ticks: request.ticks ?? TICKS,
    connection: yield* surveyConnection(ties, ends[0], ends[1]),
  };
}
