import { createHash } from 'node:crypto';
import type { Topic } from '@trails/contracts';
import { compareText, ONE, times } from '@trails/graph';
import type { CommonsSlice } from '@trails/swarm';
import { blend, type Bias, type Blend, type Source } from './blend';
import { holdingsOf, type Holding } from './holdings';
import { FOLD_PARAMETERS, type FoldParameters, type Kind } from './parameters';
import { freshness, isSkipped, slotOf, type Counted, type Moment, type Standing } from './standing';
import { TopicIndex } from './topic-index';

/** The most fragments and links that one run is told about. */
const SLICE_LIMIT = 128;

export interface Reading {
  /** Only this person's contributions. */
  contributorId?: string;
  limit?: number;
}

/**
 * A case's memory: a pure fold of the contributions that count, the same in whatever order they are
 * added. Fading, caps and skipped documents apply when it is read, so one fold serves every day.
 */
export class Commons {
  private readonly latest = new Map<string, Standing>();
  private readonly topics = { run: new TopicIndex<Standing>(), mark: new TopicIndex<Standing>() };

  constructor(private readonly parameters: FoldParameters = FOLD_PARAMETERS) {}

  add(contribution: Counted): void {
    const standing = { slot: slotOf(contribution), contribution };
    const earlier = this.latest.get(standing.slot);
    if (earlier && earlier.contribution.sequence > contribution.sequence) return;
    const topics = this.topics[contribution.kind];
    if (earlier) topics.shelf(earlier.contribution.topic).delete(earlier);
    if (contribution.deposits.length > 0) topics.shelf(contribution.topic).add(standing);
    this.latest.set(standing.slot, standing);
  }

  /** What a run on this topic reads. With no topic, everything counts as if it were on the same one. */
  read(topic: Topic | null, moment: Moment, { contributorId, limit = SLICE_LIMIT }: Reading = {}): Blend {
    const sources = (['run', 'mark'] as const).flatMap((kind) => {
      const byContributor = new Map<string, Source[]>();
      this.visit(kind, topic, ({ slot, contribution }, likeness) => {
        const id = contribution.contributorId;
        if (contributorId !== undefined && id !== contributorId) return;
        if (!byContributor.has(id)) byContributor.set(id, []);
        const left = freshness(contribution, moment.day, this.parameters);
        byContributor.get(id)!.push({ slot, contribution, likeness, freshness: left });
      });
      const readLimit = topic ? this.parameters[kind].readLimit : limit;
      return [...byContributor.keys()]
        .sort()
        .flatMap((id) => weightiest(byContributor.get(id)!, readLimit, moment));
    });
    return blend(sources, this.parameters, limit);
  }

  /** The sizes of each person's faded deposits, before any cap. */
  holdings(moment: Moment): Holding[] {
    return holdingsOf(
      this.standing(moment).map(({ contribution }) => {
        const { contributorId, kind, deposits } = contribution;
        const size = deposits.reduce((sum, { amount }) => sum + Math.abs(amount), 0);
        return {
          contributorId,
          kind,
          amount: times(size, freshness(contribution, moment.day, this.parameters)),
        };
      }),
    );
  }

  /** Equal digests mean that every run reads the same from both, bit for bit. */
  digest(moment: Moment): string {
    const digest = createHash('sha256').update('commons');
    for (const { slot, contribution } of this.standing(moment).sort(bySlot)) {
      const rows = contribution.deposits.map(({ target, id, amount }) => [target, id, amount]);
      digest.update(JSON.stringify([slot, contribution.topic, moment.day - contribution.day, rows]));
    }
    return digest.digest('hex');
  }

  private standing(moment: Moment): Standing[] {
    return [...this.latest.values()].filter(
      ({ contribution }) => contribution.deposits.length > 0 && !isSkipped(contribution, moment),
    );
  }

  private visit(
    kind: Kind,
    topic: Topic | null,
    visit: (standing: Standing, likeness: number) => void,
  ): void {
    if (topic) return this.topics[kind].visitAlike(topic, this.parameters[kind].minLikeness, visit);
    for (const standing of this.latest.values()) {
      if (standing.contribution.kind === kind && standing.contribution.deposits.length > 0)
        visit(standing, ONE);
    }
  }
}

function bySlot(left: Standing, right: Standing): number {
  return compareText(left.slot, right.slot);
}

/** The limit is each contributor's own, so nobody's volume can crowd out another's work. */
function weightiest(sources: Source[], limit: number, moment: Moment): Source[] {
  const weight = ({ likeness, freshness }: Source): number => likeness * freshness;
  const chosen: Source[] = [];
  for (const source of sources.sort((left, right) => weight(right) - weight(left) || bySlot(left, right))) {
    if (chosen.length === limit) break;
    if (!isSkipped(source.contribution, moment)) chosen.push(source);
  }
  return chosen;
}

export function foldCommons(contributions: Iterable<Counted>, parameters?: FoldParameters): Commons {
  const commons = new Commons(parameters);
  for (const contribution of contributions) commons.add(contribution);
  return commons;
}

/** The biases in the form that a manifest pins. Undefined where there are none, and the run is cold. */
export function sliceOf(biases: Bias[]): CommonsSlice | undefined {
  const on = (wanted: Bias['target']): CommonsSlice['links'] =>
    biases.filter(({ target }) => target === wanted).map(({ id, amount }) => [id, amount]);
  return biases.length > 0 ? { fragments: on('fragment'), links: on('link') } : undefined;
}
