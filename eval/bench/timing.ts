import { availableParallelism, cpus } from 'node:os';
import { median } from 'simple-statistics';

/** Processor time of all threads, the collector's included. Other programs disturb it less than the clock. */
export function cpuMs(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

export function wallMs(work: () => unknown): number {
  const startedMs = performance.now();
  work();
  return performance.now() - startedMs;
}

/** Takes each measurement in turn, round after round, so that a busy spell slows them all. Gives the medians. */
export function interleaved<Name extends string>(
  rounds: number,
  measurements: Record<Name, () => number>,
): Record<Name, number> {
  const samples = Object.entries<() => number>(measurements).map(([name, measure]) => {
    return { name, measure, values: [] as number[] };
  });
  for (let round = 0; round < rounds; round++) {
    for (const { measure, values } of samples) {
      globalThis.gc?.();
      values.push(measure());
    }
  }
  return Object.fromEntries(samples.map(({ name, values }) => [name, median(values)])) as Record<
    Name,
    number
  >;
}

export function milliseconds(ms: number): string {
  return ms < 1000 ? `${ms.toPrecision(ms < 1 ? 2 : 3)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function describeMachine(): string {
  return `Node ${process.versions.node} on ${availableParallelism()} cores of ${cpus()[0]?.model}.`;
}
