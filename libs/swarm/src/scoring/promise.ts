import { times } from '@trails/graph';
import { proposeStarts } from '../candidates/starts';
import { proposeSteps } from '../candidates/steps';
import { Chain } from '../terrain/chain';
import type { Terrain } from '../terrain/terrain';
import { CORRIDOR_FEATURES, type Ending } from './corridor-features';
import { surveyFork } from './fork';
import { together } from './odds';
import { START_FEATURES } from './start-features';
import { surveyStarts, type Start } from './start-survey';
import { STEP_FEATURES, surveyStep, type Step } from './step-features';
import { TRAITS } from './traits';
import { listOf, Scale, type Weights } from './weights';
import { holdsQuotedPhrases } from './wording';

const FEATURES = {
  start: listOf<Start>(START_FEATURES),
  step: listOf<Step>(STEP_FEATURES),
  corridor: listOf<Ending>(CORRIDOR_FEATURES),
};

export const FEATURE_NAMES = {
  start: FEATURES.start.names,
  step: FEATURES.step.names,
  corridor: FEATURES.corridor.names,
};

/** Scores the starts and steps that the sources propose. Promise is computed here, and nowhere else. */
export class Scorer {
  /** In the order of `TRAITS`. */
  readonly traits: number[];
  readonly scales: { start: Scale<Start>; step: Scale<Step>; corridor: Scale<Ending> };
  /** The one-step chains that a run can begin with. Empty when the question matches nothing. */
  readonly starts: Chain[];
  private readonly approaches = new Map<number, number>();

  constructor(
    readonly terrain: Terrain,
    readonly weights: Weights,
  ) {
    const { start: picked } = terrain.manifest;
    const proposed = proposeStarts(terrain);
    const isPicked = picked !== null && proposed.length > 0;
    const surveyed = surveyStarts(terrain, isPicked ? [terrain.graph.indexOf(picked)] : proposed);
    this.traits = Object.values(TRAITS).map((trait) => trait(terrain, surveyed));
    const scaleOf = <Subject>(features: ReturnType<typeof listOf<Subject>>): Scale<Subject> =>
      new Scale(features, weights.features, this.traits);
    this.scales = {
      start: scaleOf(FEATURES.start),
      step: scaleOf(FEATURES.step),
      corridor: scaleOf(FEATURES.corridor),
    };
    this.starts = surveyed.map((start) => this.begin(start));
    if (isPicked) this.markApproaches();
  }

  /**
   * Every chain that is one step longer. The chain's promise is shared among them and stopping, which scores 0.
   * So a step with no good rival keeps nearly all of it, and one of twenty alike, as at a hub, keeps little.
   */
  extensionsOf(chain: Chain): Chain[] {
    if (chain.extensions) return chain.extensions;
    const { terrain } = this;
    if (chain.contrary || chain.length >= terrain.parameters.maxChainLength) return (chain.extensions = []);
    const fork = surveyFork(terrain, chain, this.approaches);
    const steps = proposeSteps(terrain, chain, fork.asked).map((edge) => {
      const surveyed = surveyStep(fork, edge);
      const step = new Chain(chain, edge, surveyed.place);
      step.commons = terrain.guidance.linkBias(chain.place.fragment, edge);
      return this.score(step, this.scales.step, surveyed);
    });
    // What analysts said of a step stays out of its own share, so that it counts even where there is no rival.
    const plain = steps.map(({ score, reliability, commons }) => score - reliability - commons);
    const all = together([0, ...plain]);
    // But a step that they marked down no longer stands in the way of the others.
    const isMarkedDown = ({ score }: Chain, at: number): boolean => score < plain[at];
    const rest = steps.some(isMarkedDown)
      ? together([0, ...steps.map(({ score }, at) => Math.min(score, plain[at]))])
      : all;
    steps.forEach(
      (step, at) => (step.promise = chain.promise + step.score - (isMarkedDown(step, at) ? all : rest)),
    );
    return (chain.extensions = steps);
  }

  /** Each part of the last step's score, in the order in which a receipt holds them. */
  factorsOf(chain: Chain): { names: string[]; parts: number[] } {
    const scale = chain.previous ? this.scales.step : this.scales.start;
    return { names: scale.names, parts: scale.parts(chain.features) };
  }

  private begin(start: Start): Chain {
    const chain = new Chain(null, null, start.place);
    if (holdsQuotedPhrases(this.terrain, start.place)) chain.phrase = this.terrain.parameters.quotedPhrase;
    chain.promise = this.score(chain, this.scales.start, start).score;
    return chain;
  }

  private score<Subject>(chain: Chain, scale: Scale<Subject>, subject: Subject): Chain {
    const { fragmentBiases } = this.terrain.guidance;
    const { fragment } = chain.place;
    chain.features = scale.measure(subject);
    chain.reliability = 0 - this.terrain.doubtAbout(fragment);
    if (fragmentBiases.size > 0) chain.commons += fragmentBiases.get(fragment) ?? 0;
    chain.score = scale.sum(chain.features) + chain.reliability + chain.commons + chain.phrase;
    return chain;
  }

  /** From a picked start, the only way to a good match may lead over steps that hold nothing of the question. */
  private markApproaches(): void {
    const { terrain, approaches } = this;
    for (const match of terrain.matches) {
      for (const { to, strength } of terrain.graph.edges(match)) {
        approaches.set(to, Math.max(approaches.get(to) ?? 0, times(terrain.place(match).match, strength)));
      }
    }
  }
}
