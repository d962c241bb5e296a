import type { CitedFragment, CommonsLayer, Link } from '@trails/contracts';

export type Point = [x: number, y: number];
export type MapLink = Pick<Link, 'id' | 'from' | 'to' | 'strength'>;

export interface MapGraph {
  fragments: CitedFragment[];
  links: MapLink[];
  /** Fragments to leave room around, because they will be labelled. */
  prominent?: string[];
}

export interface Cluster {
  /** Empty for fragments that belong with no others. */
  label: string;
  /** The label is the topic that its fragments are filed under, not a guess from their words. */
  filed: boolean;
  outline: Point[];
}

export interface Layout {
  places: Map<string, { at: Point; cluster: number; documentId: string }>;
  clusters: Cluster[];
  /** How many links join two clusters, by `clusterPair`. */
  bridges: Map<string, number>;
}

export const clusterPair = (one: number, other: number): string =>
  `${Math.min(one, other)} ${Math.max(one, other)}`;

export interface Trail extends Pick<Link, 'from' | 'to'> {
  /** From 0 to 1. */
  level: number;
}

/** A trail under this level is a dead end. */
export const FADED_BELOW = 0.07;

export interface AgentMove {
  agent: number;
  /** Null for a jump. */
  from: string | null;
  to: string;
}

/** What is drawn on top of the graph. */
export interface Overlay {
  /** By link id. A link that was walked stays here after its trail has faded. */
  trails: Map<string, Trail>;
  /** How fresh each fragment's last visit is, from 0 to 1. */
  visited: Map<string, number>;
  agents: AgentMove[];
  /** Moves that an agent weighed and did not make. */
  options: string[];
  corridor: string[];
  contrary: { fragmentId: string; against: string | null }[];
  suppressed: string[];
  /** Drawn in place of the corridor's line. */
  commons?: CommonsLayer;
}

export const NO_OVERLAY: Overlay = {
  trails: new Map(),
  visited: new Map(),
  agents: [],
  options: [],
  corridor: [],
  contrary: [],
  suppressed: [],
};
