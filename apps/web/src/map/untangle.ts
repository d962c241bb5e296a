interface Spot {
  x: number;
  y: number;
}

export interface Cord {
  source: Spot;
  target: Spot;
  stiffness: number;
}

/** What a crossing of two strong links costs, as a length. */
const CROSSING_COST = 400;
const MOST_PASSES = 6;

const side = (from: Spot, to: Spot, at: Spot): number =>
  Math.sign((to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x));

const parts = (cord: Cord, { source, target }: Cord): boolean =>
  side(cord.source, cord.target, source) * side(cord.source, cord.target, target) < 0;

function costOf(some: Cord[], all: Cord[]): number {
  let cost = 0;
  for (const cord of some) {
    const { source, target, stiffness } = cord;
    cost += stiffness * Math.hypot(source.x - target.x, source.y - target.y);
    for (const other of all) {
      if (parts(cord, other) && parts(other, cord)) cost += CROSSING_COST * stiffness * other.stiffness;
    }
  }
  return cost;
}

function swap(one: Spot, other: Spot): void {
  [one.x, one.y, other.x, other.y] = [other.x, other.y, one.x, one.y];
}

/** Forces leave knots. Two spots trade places wherever that makes the cords shorter and cross less. */
export function untangle(spots: Spot[], cords: Cord[]): void {
  for (let pass = 0, improved = true; improved && pass < MOST_PASSES; pass++) {
    improved = false;
    spots.forEach((one, index) => {
      for (const other of spots.slice(index + 1)) {
        const moved = cords.filter(({ source, target }) =>
          [source, target].some((end) => end === one || end === other),
        );
        const before = costOf(moved, cords);
        swap(one, other);
        if (costOf(moved, cords) < before) improved = true;
        else swap(one, other);
      }
    });
  }
}
