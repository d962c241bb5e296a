import { createHash } from 'node:crypto';
import type { Topic } from '@trails/contracts';
import { compareText, times } from '@trails/graph';
import type { CommonsSlice } from '@trails/swarm';
import { blend, type Bias, type Blend } from './blend';
import { freshness, isSkipped, slotOf, type Counted, type Moment } from './counted';
import { DISSENT_LIKENESS, loneDissenters } from './dissent';
import { holdingsOf, type Holding } from './holdings';
import { FOLD_PARAMETERS, type FoldParameters, type Kind } from './parameters';
import { Shelves } from './shelves';

/** The most fragments and links that one run is told about, beside as many of its author's own marks. */
export const SLICE_LIMIT = 500;

export interface Reading {
  /** Only this person's contributions. */
  contributorId?: string;
  /** The author of the run, whose own marks decide it. */
  readerId?: string;
  limit?: number;
}

/**
 * A case's memory: a pure fold of the contributions that count, the same in whatever order they are
 * added. Fading, caps and skipped documents apply when it is read, so one fold serves every day.
 */
export class Commons {
  private readonly latest = new Map<string, Counted>();
  private readonly shelves: Record<Kind, Shelves>;

  constructor(private readonly parameters: FoldParameters = FOLD_PARAMETERS) {
    this.shelves = { run: new Shelves(parameters.run), mark: new Shelves(parameters.mark) };
  }

  add(contribution: Counted): void {
    const slot = slotOf(contribution);
    const earlier = this.latest.get(slot);
    if (earlier && earlier.sequence > contribution.sequence) return;
    if (earlier?.deposits.length) this.shelves[earlier.kind].remove(earlier);
    if (contribution.deposits.length > 0) this.shelves[contribution.kind].add(contribution);
    this.latest.set(slot, contribution);
  }

  /** What a run on this topic reads. With no topic, everything counts as if it were on the same one. */
  read(
    topic: Topic | null,
    moment: Moment,
    { contributorId, readerId, limit = SLICE_LIMIT }: Reading = {},
  ): Blend {
    const sources = (['run', 'mark'] as const).flatMap((kind) => {
      const wanted = { topic, contributorId, limit: topic ? this.parameters[kind].topicsRead : limit };
      return this.shelves[kind].weightiest(kind === 'mark' ? { ...wanted, readerId } : wanted, moment);
    });
    return blend(sources, this.parameters, limit, readerId);
  }

  /** The people whose marks on this question, and those much like it, stand alone against the others'. */
  dissenters(topic: Topic, moment: Moment): string[] {
    const marks = this.shelves.mark.weightiest({ topic, limit: this.parameters.mark.topicsRead }, moment);
    return loneDissenters(marks.filter(({ likeness }) => likeness >= DISSENT_LIKENESS));
  }

  /** The sizes of each person's faded deposits, before any cap. */
  holdings(moment: Moment): Holding[] {
    return holdingsOf(
      this.standing(moment).map(([, { contributorId, kind, day, deposits }]) => {
        const size = deposits.reduce((sum, { amount }) => sum + Math.abs(amount), 0);
        const left = freshness(moment.day - day, this.parameters[kind].halfLifeDays);
        return { contributorId, kind, amount: times(size, left) };
      }),
    );
  }

  /** Equal digests mean that every run reads the same from both, bit for bit. */
  digest(moment: Moment): string {
    const digest = createHash('sha256').update('commons');
    const standing = this.standing(moment).sort(([left], [right]) => compareText(left, right));
    for (const [slot, { topic, day, deposits }] of standing) {
      const rows = deposits.map(({ target, id, amount }) => [target, id, amount]);
      digest.update(JSON.stringify([slot, topic, moment.day - day, rows]));
    }
    return digest.digest('hex');
  }

  private standing(moment: Moment): [slot: string, Counted][] {
    return [...this.latest].filter(([, latest]) => latest.deposits.length > 0 && !isSkipped(latest, moment));
  }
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
  if (biases.length === 0) return undefined;
  const own = biases.filter(({ isOwn, target }) => isOwn && target === 'fragment').map(({ id }) => id);
  return { fragments: on('fragment'), links: on('link'), ...(own.length > 0 && { own }) };
}
