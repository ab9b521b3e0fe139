const MAX_STEPS = 200;
const SETTLED = 1e-3;
/** A step may raise the value, as long as it stays below one of this many before it. */
const MEMORY = 8;

export interface Slope {
  value: number;
  gradient: Float64Array;
}

/** Spectral projected gradient descent (Birgin, Martínez and Raydan). `clamp` keeps a coordinate within its bounds. */
export function minimize(
  slopeAt: (point: Float64Array) => Slope,
  start: Float64Array,
  clamp: (value: number, coordinate: number) => number,
): Float64Array {
  let point = start;
  let slope = slopeAt(point);
  let rate = 1 / Math.hypot(1, ...slope.gradient);
  const values = [slope.value];
  for (let step = 0; step < MAX_STEPS; step++) {
    const { gradient } = slope;
    const next = point.map((value, coordinate) => clamp(value - rate * gradient[coordinate]!, coordinate));
    const nextSlope = slopeAt(next);
    if (!(nextSlope.value <= Math.max(...values.slice(-MEMORY)))) {
      rate /= 4;
      continue;
    }
    const move = next.map((value, coordinate) => value - point[coordinate]!);
    const curvature = dot(move, nextSlope.gradient) - dot(move, gradient);
    [point, slope] = [next, nextSlope];
    values.push(slope.value);
    if (Math.hypot(...move) < SETTLED) break;
    if (curvature > 0) rate = dot(move, move) / curvature;
  }
  return point;
}

function dot(left: Float64Array, right: Float64Array): number {
  return left.reduce((sum, value, coordinate) => sum + value * right[coordinate]!, 0);
}
