import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** A process, and all that descend from it. */
export function processTree(rootPid?: number): number[] {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' }).trim().split('\n');
  const all = lines.map((line) => line.trim().split(/\s+/).map(Number));
  const tree = all.filter(([pid]) => pid === rootPid);
  for (const [parentPid] of tree) tree.push(...all.filter(([, parent]) => parent === parentPid));
  return tree.map(([pid]) => pid);
}

/** Linux's proportional set size, which counts memory that processes share only once. */
export function treeMegabytes(rootPid?: number): number {
  return processTree(rootPid).reduce((total, pid) => total + kilobytesOf(pid), 0) / 1024;
}

function kilobytesOf(pid: number): number {
  try {
    return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0);
  } catch {
    // It has ended since it was listed.
    return 0;
  }
}
