import { setTimeout as sleep } from 'node:timers/promises';
import { CaseFollower } from '@trails/contracts';
import { readDocument } from '@trails/documents';
import { buildGraph, buildSegment } from '@trails/graph';
import { Random, times } from '../random';
import { generateSet } from '../sets/generate-set';
import { type Acknowledged, type Desk, keepBusy } from './busy-analyst';
import { type FaultName, faults, planFaults } from './faults';
import { findLosses } from './find-losses';
import { addCase, addTeam, type Analyst, type CaseParams, toJsonLines } from './team';
import type { Topology } from './topology';

const ANALYSTS = 4;

export interface FaultReport {
  plan: FaultName[];
  acknowledged: Acknowledged;
  losses: string[];
}

function follow(analyst: Analyst, params: CaseParams): { heard: string[]; stop(): void } {
  const [socket, heard] = [analyst.connect(), [] as string[]];
  // A handshake that meets a database that is down is refused, which socket.io does not retry by itself.
  const retry = setInterval(() => socket.active || socket.connect(), 500);
  const follower = new CaseFollower({
    socket,
    api: analyst.api,
    params,
    after: 0,
    onEvent: ({ sequence, type }) => heard.push(`${sequence} ${type}`),
  });
  return {
    heard,
    stop() {
      clearInterval(retry);
      follower.stop();
      socket.close();
    },
  };
}

/** Injects faults while analysts work, and then checks everything that the server acknowledged. */
export async function runFaultScript(
  topology: Topology,
  seed: string,
  count: number,
  onFault?: (name: FaultName) => void,
): Promise<FaultReport> {
  const random = new Random(seed);
  const [{ records, questions }] = generateSet(seed, 500, 100).haystacks;
  const corpus = toJsonLines(records);
  const graph = buildGraph([
    buildSegment(await readDocument({ name: 'corpus.jsonl', bytes: Buffer.from(corpus) })),
  ]);
  const team = await addTeam(topology, ANALYSTS);
  const desk: Desk = {
    searched: await addCase(team, [corpus]),
    growing: await addCase(team, []),
    questions: questions.map(({ text }) => text),
    fragmentIds: times(graph.fragmentCount, (index) => graph.fragment(index).id),
    acknowledged: { uploads: [], runs: [], marks: new Set() },
    isOpen: true,
  };
  const followers = team.map((analyst) => follow(analyst, desk.searched));
  const plan = planFaults(topology, random, count);
  const inject = async (): Promise<void> => {
    for (const name of plan) {
      await sleep(random.integer(200, 1500));
      if (!desk.isOpen) return;
      onFault?.(name);
      await faults[name](topology, random);
    }
  };
  try {
    const work = [
      inject(),
      ...team.map((analyst, index) => keepBusy(analyst, desk, new Random(`${seed}/${index}`))),
    ];
    const outcomes = await Promise.allSettled(work.map((each) => each.finally(() => (desk.isOpen = false))));
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    const losses = await findLosses(
      topology,
      team[0],
      desk,
      graph,
      followers.map(({ heard }) => heard),
    );
    const crashed = [...topology.apis, ...topology.workers].filter((program) => program.crashes > 0);
    return {
      plan,
      acknowledged: desk.acknowledged,
      losses: [...losses, ...crashed.map(({ output }) => `a process ended by itself:\n${output}`)],
    };
  } finally {
    for (const follower of followers) follower.stop();
  }
}
