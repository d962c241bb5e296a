import { hash } from 'node:crypto';
import type { Scope } from '@trails/contracts';
import { canonicalJson, type Cue } from '@trails/graph';
import type { CommonsSlice, Judgements } from './inputs';
import { DEFAULT_PARAMETERS, type Parameters } from './parameters';

/** Raise it whenever the same manifest would give other receipts. */
export const ENGINE_VERSION = 2;

export interface WeightedCue extends Omit<Cue, 'inCapitals' | 'inflections'> {
  /** Fixed-point. The weights of a run's cues add up to about 1. */
  weight: number;
  /** Bit `f` is set when framing `f` holds the cue. */
  framings: number;
}

/** Everything that a run depends on, as plain JSON. */
export interface Manifest {
  engineVersion: number;
  graphHash: string;
  parameters: Parameters;
  seed: string;
  ticks: number;
  question: string;
  framings: string[];
  cues: WeightedCue[];
  unmatchedTerms: string[];
  start: string | null;
  suppressed: string[];
  /** Its sources are as `sourceKey` gives them. */
  scope?: Scope;
  /** A run without it is cold. */
  commons?: CommonsSlice;
  judgements?: Judgements;
}

const namesOf = (parameters: Parameters): (keyof Parameters)[] =>
  (Object.keys(parameters) as (keyof Parameters)[]).sort();
const SOURCE_KEY_DIGITS = 32;

/** A manifest is hashed and so outlives any erasure. A source's name is evidence, and stands in it as a hash. */
export function sourceKey(graphHash: string, source: string): string {
  return hash('sha256', `source ${graphHash} ${source}`).slice(0, SOURCE_KEY_DIGITS);
}

const PARAMETER_NAMES = namesOf(DEFAULT_PARAMETERS);
const CUE_FIELDS = ['kind', 'key', 'text', 'weight', 'framings', 'named', 'connecting', 'counted'] as const;

export function manifestHash(manifest: Manifest): string {
  // The engine version fixes the names of parameters and of a cue's fields. Leaving them out saves a tenth of a run.
  const names = manifest.engineVersion === ENGINE_VERSION ? PARAMETER_NAMES : namesOf(manifest.parameters);
  const parameters = names.map((name) => manifest.parameters[name]).join();
  const cues = JSON.stringify(manifest.cues.map((cue) => CUE_FIELDS.map((field) => cue[field])));
  return hash('sha256', `manifest ${cues} ${canonicalJson({ ...manifest, parameters, cues: undefined })}`);
}

/** The request cannot be run as it stands. The message is meant for the person who made it. */
export class RunRequestError extends Error {}

/** The manifest was made for another graph or another engine. */
export class ManifestMismatchError extends Error {}
