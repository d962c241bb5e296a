import { hash } from 'node:crypto';
import type { Scope } from '@trails/contracts';
import { canonicalJson, compareText, type Cue, type Grammar } from '@trails/graph';
import type { Connection } from '../connection/connection';
import type { CommonsSlice, Judgements } from './inputs';
import type { Parameters } from './parameters';

/** Raise it whenever the same manifest would give other receipts. */
export const ENGINE_VERSION = 2;

export interface WeightedCue extends Cue {
  /** Fixed-point: how much the asker means it, whatever its rarity. */
  emphasis: number;
  /** Fixed-point, and 0 where no fragment holds it. The weights of a run's cues add up to about 1. */
  weight: number;
  /** Only a typed framing has it. */
  isAdded?: true;
  /** It is in the part of the question that describes someone. */
  describes?: true;
  /** Bit `f` is set when framing `f` holds the cue. */
  framings: number;
}

/** A search is evidence and rests on Unicode tables, so a manifest holds only its hits, as `packHits` writes them. */
export type PinnedScope = Omit<Scope, 'q' | 'named'> & { hits?: string };

/** Everything that a run depends on, as plain JSON. */
export interface Manifest {
  engineVersion: number;
  graphHash: string;
  parameters: Parameters;
  /** The fitted weights, which ship with the engine. */
  weightsHash: string;
  seed: string;
  ticks: number;
  question: string;
  framings: string[];
  cues: WeightedCue[];
  asking: Omit<Grammar, 'description'> & {
    /** Fixed-point: how surely the question describes someone without naming them. */
    describes: number;
    /** Its framings are angles on a theory, and not the parts of a question. */
    hasAngles: boolean;
  };
  start: string | null;
  suppressed: string[];
  /** Its sources are as `sourceKey` gives them. */
  scope?: PinnedScope;
  /** A run without it is cold. */
  commons?: CommonsSlice;
  judgements?: Judgements;
  /** Only a run between two entities has it. It then walks these ties, and not the graph's links. */
  connection?: Connection;
}

const SOURCE_KEY_DIGITS = 32;

/** A manifest is hashed and so outlives any erasure. A source's name is evidence, and stands in it as a hash. */
export function sourceKey(graphHash: string, source: string): string {
  return hash('sha256', `source ${graphHash} ${source}`).slice(0, SOURCE_KEY_DIGITS);
}

export function manifestHash(manifest: Manifest): string {
  return hash(
    'sha256',
    `manifest ${manifest.engineVersion === 1 ? version1Form(manifest) : canonicalJson(manifest)}`,
  );
}

const VERSION_1_CUE_FIELDS = ['kind', 'key', 'text', 'weight', 'framings', 'named', 'connecting', 'counted'];

/** The receipts of stored runs chain from the hash that their manifest had when they were made. */
function version1Form(manifest: Manifest): string {
  const entries = Object.entries(manifest.parameters).sort(([left], [right]) => compareText(left, right));
  const parameters = entries.map(([, value]) => value).join();
  const cues = manifest.cues.map((cue) =>
    VERSION_1_CUE_FIELDS.map((field) => cue[field as keyof WeightedCue]),
  );
  return `${JSON.stringify(cues)} ${canonicalJson({ ...manifest, parameters, cues: undefined })}`;
}

/** The request cannot be run as it stands. The message is meant for the person who made it. */
export class RunRequestError extends Error {}

/** The manifest was made for another graph or another engine. */
export class ManifestMismatchError extends Error {}
