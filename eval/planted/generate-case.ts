import { CASE_FILE_VERSION, type CaseFile } from '@trails/contracts';
import { Random, times } from '../random';
import type { PlantedCase } from './planted-case';
import { Vocabulary } from './vocabulary';

export interface CaseShape {
  fragmentCount?: number;
  /** `typed` writes the links into the case file. `names` leaves them to be found from shared names. */
  links?: 'typed' | 'names';
}

interface Draft {
  id: string;
  topic: number;
  words: string[];
}

const HYPOTHESIS_COUNT = 3;
const CHAIN_LENGTH = 5;
// In hundredths. The ranges overlap, so following the strongest link is not enough.
const CHAIN_STRENGTH = [60, 95] as const;
const STRAY_STRENGTH = [20, 70] as const;

/**
 * A case with three chains. Each step of a chain holds one word of its hypothesis, and half of the
 * distractors hold one too. The start leads to two chains directly. It reaches the third over a
 * bridge that holds no word of any hypothesis, or by a weaker detour that misses the chain's head.
 */
export function generateCase(seed: string, shape: CaseShape = {}): PlantedCase {
  return new CaseGenerator(seed, shape.links ?? 'typed').generate(shape.fragmentCount ?? 40);
}

class CaseGenerator {
  private readonly random: Random;
  private readonly vocabulary: Vocabulary;
  private readonly topicWords: string[][];
  private readonly drafts: Draft[] = [];
  private readonly links: CaseFile['links'] = [];

  constructor(
    private readonly seed: string,
    private readonly linkStyle: 'typed' | 'names',
  ) {
    this.random = new Random(seed);
    this.vocabulary = new Vocabulary(this.random);
    this.topicWords = times(HYPOTHESIS_COUNT, () => times(CHAIN_LENGTH, () => this.vocabulary.word()));
  }

  generate(fragmentCount: number): PlantedCase {
    const chains = times(HYPOTHESIS_COUNT, (topic) => this.plantChain(topic));
    const [bridged, host, third] = this.random.shuffled([...chains.keys()]);
    const start = this.draft(third, []);
    const bridge = this.draft(host, []);
    this.join([start, chains[third][0]], 'refers-to', CHAIN_STRENGTH);
    this.join([start, chains[host][0], bridge, chains[bridged][0]], 'refers-to', CHAIN_STRENGTH);
    this.join([start, this.distractor(), this.distractor(), chains[bridged][2]], 'mentions', STRAY_STRENGTH);
    for (const chain of chains) {
      this.join([this.distractor(), this.random.pick(chain)], 'contradicts', CHAIN_STRENGTH);
    }
    while (this.drafts.length < fragmentCount) {
      const anchor = this.random.pick(this.drafts);
      this.join([anchor, this.distractor()], 'mentions', STRAY_STRENGTH);
    }
    return {
      caseFile: this.toCaseFile(),
      truth: {
        start: start.id,
        chains: chains.map((chain) => chain.map(({ id }) => id)),
        bridge: { fragment: bridge.id, approach: chains[host][0].id, hypothesis: bridged },
      },
    };
  }

  private plantChain(topic: number): Draft[] {
    const chain = this.random.shuffled(this.topicWords[topic]).map((word) => this.draft(topic, [word]));
    this.join(chain, 'causes', CHAIN_STRENGTH);
    return chain;
  }

  private distractor(): Draft {
    const topic = this.random.integer(0, HYPOTHESIS_COUNT - 1);
    return this.draft(topic, this.random.integer(0, 1) ? [this.random.pick(this.topicWords[topic])] : []);
  }

  private draft(topic: number, words: string[]): Draft {
    const draft = { id: this.vocabulary.word(), topic, words };
    this.drafts.push(draft);
    return draft;
  }

  private join(path: Draft[], type: string, [weakest, strongest]: readonly [number, number]): void {
    for (const [index, to] of path.slice(1).entries()) {
      const from = path[index];
      if (this.linkStyle === 'names') {
        const name = this.vocabulary.name();
        from.words.push(name);
        to.words.push(name);
      } else {
        const strength = this.random.integer(weakest, strongest) / 100;
        this.links.push({ from: from.id, to: to.id, type, strength, reason: 'Recorded in the case file' });
      }
    }
  }

  /** Shuffled, so that neither ids nor order give the chains away. */
  private toCaseFile(): CaseFile {
    return {
      format: 'pheromone-trails-case',
      version: CASE_FILE_VERSION,
      title: `Generated case ${this.seed}`,
      fragments: this.random.shuffled(this.drafts).map(({ id, topic, words }) => ({
        id,
        text: this.vocabulary.sentence(words),
        topic: `topic ${topic + 1}`,
      })),
      links: this.random.shuffled(this.links),
      hypotheses: this.topicWords.map((words) => ({
        text: words.join(' '),
        framings: times(3, (offset) => words.slice(offset, offset + 3).join(' ')),
      })),
    };
  }
}
