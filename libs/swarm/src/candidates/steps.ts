import {
  isSubject,
  isSurname,
  MAX_WEIGHT,
  nameReach,
  nameStrength,
  ROLES,
  SHARED_NAME,
  SHARED_SURNAME,
  times,
  WEIGHT_BITS,
  type Edge,
} from '@trails/graph';
import { passesThrough, type Chain } from '../terrain/chain';
import type { Terrain } from '../terrain/terrain';

interface Bridge {
  edge: Edge;
  merit: number;
  /** A model took its name for the one that the question describes. */
  isWanted: boolean;
}

const NAMES_TRIED = 32;
const HOLDERS_READ = 300;
const BRIDGES_PER_NAME = 4;
/** A model reads on from a name that it found, and needs no keyword there. */
const BRIDGES_PER_WANTED_NAME = 20;
const RECORD_WORTH = 800;
/** Of a fragment's links, so many of the strongest are steps whatever they lead to. */
const STRONGEST_LINKS = 5;

/** The steps open from a chain: its last fragment's links, and the bridges that this question makes worth crossing. */
export function proposeSteps(terrain: Terrain, chain: Chain, asked: number): Edge[] {
  const { fragment } = chain.place;
  const { masks } = terrain.question.search.space;
  const isWorthWeighing = ({ to, reason }: Edge, rank: number): boolean =>
    rank < STRONGEST_LINKS ||
    reason !== undefined ||
    (masks[to] & asked) !== 0 ||
    terrain.guidance.leadingBiases.has(to);
  const edges = terrain.graph.edges(fragment).filter(isWorthWeighing);
  for (const { edge } of bridgesFrom(terrain, fragment, asked)) {
    if (terrain.graph.declared.covers(fragment, edge.to)) continue;
    const known = edges.findIndex(({ to }) => to === edge.to);
    if (known < 0) edges.push(edge);
    else if (terrain.guidance.meantGrade(fragment, edge.key) > 0) edges[known] = edge;
  }
  return edges.filter(({ to }) => terrain.allows(to) && !passesThrough(chain, to));
}

/**
 * A person may be named in hundreds of fragments, too many to link. So for each name in the fragment, the rest
 * of the question is searched for among the fragments that hold that name.
 */
function bridgesFrom(terrain: Terrain, fragment: number, open: number): Bridge[] {
  const { question, graph, parameters, manifest } = terrain;
  const { starts, ends, cells } = graph.names.postings.byFragment;
  const bridges: Bridge[] = [];
  for (let place = 0; place < Math.min(NAMES_TRIED, ends[fragment] - starts[fragment]); place++) {
    const name = cells[starts[fragment] + place] >> WEIGHT_BITS;
    if (!question.names.includes(name)) bridges.push(...bridgesOver(terrain, fragment, place, open));
  }
  return bridges
    .sort((left, right) => right.merit - left.merit)
    .filter(
      ({ isWanted }, rank) => isWanted || rank < parameters.bridges << Number(manifest.asking.describes > 0),
    );
}

function bridgesOver(terrain: Terrain, from: number, place: number, open: number): Bridge[] {
  const { names } = terrain.graph;
  const { byFragment } = names.postings;
  const cell = byFragment.cells[byFragment.starts[from] + place];
  const [name, ownRole] = [cell >> WEIGHT_BITS, cell & MAX_WEIGHT];
  const fromToken = names.positions.cells[names.positions.starts[from] + place];
  const isWanted = terrain.guidance.meantGrade(from, name) > 0;
  // A first name alone is shared by strangers.
  if (ownRole === ROLES.part && !isWanted) return [];
  const ends = bestHolders(terrain, from, name, open, isWanted);
  if (ends.length === 0) return [];
  // An author is no link by itself, but is one once the rest of the question is found there.
  const asMention = (role: number): number => (role === ROLES.source ? ROLES.mention : role);
  const reach = nameReach(names, name, asMention(ownRole), place);
  return ends.map(({ to, role, worth }) => {
    const strength = nameStrength(reach, ownRole, asMention(role));
    const type = isSurname(ownRole) || isSurname(role) ? SHARED_SURNAME : SHARED_NAME;
    const edge: Edge = { to, type, strength, key: name, fromToken };
    return { edge, merit: times(worth, strength) << (isWanted ? 2 : 0), isWanted };
  });
}

interface FarEnd {
  to: number;
  role: number;
  /** What it holds of the open keywords. A record of the name may answer in other words, so that counts a little. */
  worth: number;
}

function bestHolders(
  { question, graph }: Terrain,
  from: number,
  name: number,
  open: number,
  isWanted: boolean,
): FarEnd[] {
  const limit = isWanted ? BRIDGES_PER_WANTED_NAME : BRIDGES_PER_NAME;
  const { masks } = question.search.space;
  const holders = graph.names.postings.holders(name);
  const best: FarEnd[] = [];
  for (let read = 0, end = Math.min(holders.length, HOLDERS_READ); read < end; read++) {
    const to = holders[read] >> WEIGHT_BITS;
    const role = holders[read] & MAX_WEIGHT;
    const worth = question.worthOfMask(masks[to] & open) + (isSubject(role) ? RECORD_WORTH : 0);
    if (
      (worth === 0 && !isWanted) ||
      to === from ||
      (best.length === limit && worth <= best[limit - 1].worth)
    )
      continue;
    let at = Math.min(best.length, limit - 1);
    for (; at > 0 && best[at - 1].worth < worth; at--) best[at] = best[at - 1];
    best[at] = { to, role, worth };
  }
  return best;
}
