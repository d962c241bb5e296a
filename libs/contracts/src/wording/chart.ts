import type { EntityType } from '../engine';
import { ENTITY_TYPES } from '../engine/entity-types';
import type { ChartFilter, ChartLine, ChartNode, Tie } from '../routes/charts';
import { isDirected, TIE_LABELS } from './ties';

/** Places tie everybody, and what has no type may be no name. */
export const DEFAULT_CHART_TYPES = ENTITY_TYPES.filter((type) => type !== 'place' && type !== 'other');
export const DEFAULT_LINES_PER_NODE = 2;

export const typesShownBy = ({ types }: ChartFilter): EntityType[] => types ?? DEFAULT_CHART_TYPES;

export function describeDays({ first, last }: Pick<Tie, 'first' | 'last'>): string {
  return first === null ? 'undated' : first === last ? first : `${first} to ${last}`;
}

/** The few words that stand on a line. */
export function lineCaption({ ties, isPartial }: ChartLine): string {
  const [{ kind, relation }] = ties;
  const count = ties.filter((tie) => tie.kind === kind).reduce((sum, tie) => sum + tie.count, 0);
  const words = TIE_LABELS[kind]
    .toLowerCase()
    .replace(/^(named )?in (the |one )/, (_, named) => (named ? 'same ' : ''));
  return relation ?? (count > 1 ? `${words} ×${count}${isPartial ? '+' : ''}` : words);
}

// How a chart is drawn, on the screen and in a picture alike.

export const nodeRadius = ({ mentionCount }: Pick<ChartNode, 'mentionCount'>): number =>
  Math.min(20, 6 + 2.4 * Math.sqrt(Math.sqrt(mentionCount)));

export const nodeCaption = ({ label }: Pick<ChartNode, 'label'>): string =>
  label.replace(/^(.{27}).{2,}$/su, '$1…');

export interface LineShape {
  /** SVG paths. */
  stroke: string;
  arrows: string;
  width: number;
  dashes?: string;
  middle: { x: number; y: number };
  /** In degrees, such that words along it are never upside down. */
  angle: number;
  length: number;
}

const DASHES: Partial<Record<Tie['kind'], string>> = {
  'same-surname': '2 5',
  'same-passage': '7 5',
  'wrote-about': '7 5',
};

export function lineShape({ ties, strength }: ChartLine, from: ChartNode, to: ChartNode): LineShape {
  const [{ kind }] = ties;
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const width = 0.8 + 3.2 * strength;
  /** The point so far from a node's rim towards the other node, and so far to one side. */
  const point = (node: ChartNode, along: number, aside = 0): string => {
    const other = node === from ? to : from;
    const [dx, dy, reach] = [
      (other.x - node.x) / length,
      (other.y - node.y) / length,
      nodeRadius(node) + along,
    ];
    return `${(node.x + dx * reach - dy * aside).toFixed(1)} ${(node.y + dy * reach + dx * aside).toFixed(1)}`;
  };
  const heads = [from, to].filter(
    ({ id }) => isDirected(kind) && ties.some((tie) => tie.kind === kind && tie.to === id),
  );
  const gap = (node: ChartNode): number => (heads.includes(node) ? 11 : 2);
  const wing = 3 + width / 2;
  return {
    stroke: `M${point(from, gap(from))}L${point(to, gap(to))}`,
    arrows: heads
      .map((node) => `M${point(node, 2)}L${point(node, 12, wing)}L${point(node, 12, -wing)}Z`)
      .join(''),
    width,
    dashes: DASHES[kind],
    middle: { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 },
    angle: from.x === to.x ? 90 : (Math.atan((to.y - from.y) / (to.x - from.x)) * 180) / Math.PI,
    length,
  };
}

/** The box that holds the nodes and their captions. */
export function boundsOf(nodes: ChartNode[]): { left: number; top: number; width: number; height: number } {
  const [xs, ys] = nodes.length > 0 ? [nodes.map(({ x }) => x), nodes.map(({ y }) => y)] : [[0], [0]];
  const [left, top] = [Math.min(...xs) - 100, Math.min(...ys) - 45];
  return { left, top, width: Math.max(...xs) + 100 - left, height: Math.max(...ys) + 55 - top };
}
