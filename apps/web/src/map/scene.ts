import { type Cluster, clusterPair, type Layout, type MapGraph, type Overlay, type Point } from './types';

export interface Scene {
  graph: MapGraph;
  layout: Layout;
  overlay: Overlay;
  selected: string | null;
}

export interface Camera {
  x: number;
  y: number;
  k: number;
}

/** A scene as seen through a camera, part of the way (`progress`) from the overlay `before`. */
export interface View extends Scene {
  camera: Camera;
  before: Overlay;
  progress: number;
}

export const project = ([x, y]: Point, camera: Camera): Point => [
  x * camera.k + camera.x,
  y * camera.k + camera.y,
];

export function locate(
  { layout, camera }: Pick<View, 'layout' | 'camera'>,
  id: string | null,
): Point | undefined {
  const place = layout.places.get(id ?? '');
  return place && project(place.at, camera);
}

/** How wide an island's tint is drawn around its outline, in layout units. */
export const SHORE = 46;
/** Room for the labels, and for the controls above the map and the legend under it. */
const MARGIN_PX = { across: 44, down: 58 };
const CLOSEST_FIT = 2.2;

export function boundsOf(points: Point[]): Record<'left' | 'right' | 'top' | 'bottom', number> {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
}

/** The camera that shows the whole map. */
export function fit({ places }: Layout, [width, height]: Point): Camera {
  if (places.size === 0) return { x: width / 2, y: height / 2, k: 1 };
  const { left, right, top, bottom } = boundsOf(Array.from(places.values(), ({ at }) => at));
  const room = (pixels: number, marginPx: number, span: number): number =>
    Math.max(1, pixels - 2 * Math.min(marginPx, pixels / 12)) / (span + SHORE);
  const k = Math.min(
    CLOSEST_FIT,
    room(width, MARGIN_PX.across, right - left),
    room(height, MARGIN_PX.down, bottom - top),
  );
  return { k, x: (width - k * (left + right)) / 2, y: (height - k * (top + bottom)) / 2 };
}

export interface Crossing {
  from: string;
  to: string;
}

/** Clusters that were only guessed, and that more links join than this, are hardly separate topics. */
const RARE_BRIDGE_LINKS = 3;

/** The topics on either side, where a step leaves one for another. */
export function crossingBetween(
  { places, clusters, bridges }: Layout,
  fromId: string,
  toId: string,
): Crossing | null {
  const [left, entered] = [fromId, toId].map((id) => places.get(id)?.cluster ?? -1);
  const [from, to] = [clusters[left], clusters[entered]] as (Cluster | undefined)[];
  if (!from?.label || !to?.label || from === to) return null;
  const sameDocument = places.get(fromId)?.documentId === places.get(toId)?.documentId;
  const seldomJoined = (bridges.get(clusterPair(left, entered)) ?? 0) <= RARE_BRIDGE_LINKS;
  const separate = (from.filed && to.filed) || (seldomJoined && !sameDocument);
  return separate ? { from: from.label, to: to.label } : null;
}
