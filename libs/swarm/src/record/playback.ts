import type { Link, Playback, Move as PlayedMove, Tick } from '@trails/contracts';
import { ONE, type CaseGraph, type Edge } from '@trails/graph';
import type { Scorer } from '../scoring/promise';
import { GIVEN_FACTORS, rivalry, type Chain } from '../terrain/chain';
import { CHOICE_FACTORS, type Option } from '../tick/forage';
import type { Move, TickRecord } from '../tick/reduce';
import type { Trail } from '../tick/trails';

/** What the last step added to its chain's promise, by factor. Those that are 0 are left out. */
export function stepFactors(scorer: Scorer, chain: Chain): Record<string, number> {
  const factors = namedFactors(scorer.factorsOf(chain));
  for (const name of GIVEN_FACTORS) if (chain[name] !== 0) factors[name] = chain[name] / ONE;
  if (chain.previous) factors.rivalry = rivalry(chain) / ONE;
  return factors;
}

export function namedFactors({ names, parts }: { names: string[]; parts: number[] }): Record<string, number> {
  const factors: Record<string, number> = {};
  for (let at = 0; at < parts.length; at++) if (parts[at] !== 0) factors[names[at]] = parts[at] / ONE;
  return factors;
}

/** Spells receipts out for people: ids in place of fragment numbers, and decimals in place of fixed point. */
export class PlaybackWriter {
  private readonly ticks: Tick[] = [];
  private readonly fragmentIds: string[] = [];
  private readonly links: Link[] = [];
  private readonly fragmentIndexes = new Map<number, number>();
  private readonly linkIndexes = new Map<string, number>();

  constructor(
    private readonly graph: CaseGraph,
    private readonly scorer: Scorer,
  ) {}

  catchUp(records: TickRecord[], hashes: string[], trails: Trail[]): this {
    for (const { tick, moves, trailLevels } of records.slice(this.ticks.length)) {
      const played = moves.map((move) => this.spellMove(move));
      const levels = this.links.map(() => 0);
      trailLevels.forEach(
        (level, at) => (levels[this.linkIndex(trails[at].from, trails[at].edge)] = level / ONE),
      );
      this.ticks.push({ tick, hash: hashes[tick - 1], moves: played, trails: levels });
    }
    return this;
  }

  playback(afterTick: number): Playback {
    return {
      fragmentIds: [...this.fragmentIds],
      links: this.links.map(({ id, from, to, type, strength }) => ({ id, from, to, type, strength })),
      ticks: this.ticks.slice(afterTick),
    };
  }

  linkReasons(): string[] {
    return this.links.map(({ reason }) => reason);
  }

  private spellMove({ agent, framing, options, deposit }: Move): PlayedMove {
    const [chosen = null, ...alternatives] = options.map((option) => this.spellOption(option));
    const previous = options[0]?.chain.previous;
    const from = previous ? this.fragmentIndex(previous.place.fragment) : null;
    const factors = chosen ? choiceFactors(this.scorer, options[0]) : {};
    return { agent, framing, from, chosen, factors, deposit: deposit / ONE, alternatives };
  }

  private spellOption({
    chain: { previous, edge, place },
    score,
  }: Option): PlayedMove['alternatives'][number] {
    const link = previous && edge ? this.linkIndex(previous.place.fragment, edge) : null;
    return { fragment: this.fragmentIndex(place.fragment), link, score: score / ONE };
  }

  private fragmentIndex(fragment: number): number {
    if (!this.fragmentIndexes.has(fragment)) {
      this.fragmentIndexes.set(fragment, this.fragmentIds.push(this.graph.fragments.id(fragment)) - 1);
    }
    return this.fragmentIndexes.get(fragment)!;
  }

  private linkIndex(from: number, edge: Edge): number {
    const key = `${Math.min(from, edge.to)} ${Math.max(from, edge.to)} ${edge.type}`;
    if (!this.linkIndexes.has(key))
      this.linkIndexes.set(key, this.links.push(this.graph.describe(from, edge)) - 1);
    return this.linkIndexes.get(key)!;
  }
}

function choiceFactors(scorer: Scorer, option: Option): Record<string, number> {
  return {
    chain: (option.chain.previous?.promise ?? 0) / ONE,
    ...stepFactors(scorer, option.chain),
    ...Object.fromEntries(CHOICE_FACTORS.map((factor) => [factor, option[factor] / ONE])),
  };
}
