import { CASE_IDS, History, HONEST, HOSTILE, type Tally } from './history';
import { DOCUMENT_IDS, type Scenery } from './scenery';

const EVENTS_PER_HISTORY = 120;
const EVERYONE = [...HONEST, ...HOSTILE];

type Happening = (history: History, caseId: string) => void;

function endSomeCheck(history: History, commits: boolean): void {
  const check = history.dice.draw(history.inFlight);
  if (check) history.endCheck(check, commits);
}

const deliverCheck: Happening = (history) => {
  const { outbox } = history.server;
  if (outbox.length > 0) history.beginCheck(history.dice.pick(outbox));
};

const crash: Happening = (history) => {
  history.server.crash();
  history.inFlight = [];
  history.count('crashes');
};

const revertOrReinstatePerson: Happening = (history) => {
  const [id, kind] = [
    history.dice.pick(EVERYONE),
    history.dice.pick(['revert', 'restore', 'restore'] as const),
  ];
  history.revert({ kind, subject: { type: 'contributor', id } }, CASE_IDS);
  if (kind === 'restore') history.server.revoked.delete(id);
};

const revertOrRestoreDocument: Happening = (history, caseId) => {
  const [id, kind] = [history.dice.pick(DOCUMENT_IDS), history.dice.pick(['revert', 'restore'] as const)];
  history.revert({ kind, subject: { type: 'document', id } }, [caseId]);
};

const tamperWithRow: Happening = (history, caseId) => {
  const { dice } = history;
  const { rows } = history.server.stored(caseId);
  const row = dice.draw(rows);
  if (!row) return;
  const framing = { ...row, contributionId: 'none', contributorId: dice.pick(HONEST) };
  rows.push(...dice.pick([[], [row, { ...row }], [{ ...row, amount: row.amount + 1 }], [row, framing]]));
  history.count('rows tampered with');
};

const pruneOrEditRun: Happening = (history, caseId) => {
  const { runs } = history.server.stored(caseId);
  const [id, run] = [...runs].at(-1) ?? [];
  if (!id || !run) return;
  history.spoiled.add(id);
  if (history.dice.below(2) === 0) runs.delete(id);
  else
    runs.set(id, {
      ...run,
      manifest: { ...run.manifest, judgements: { scorer: 'local', relevance: [], stances: [] } },
    });
};

const alterOrMendEvidence: Happening = ({ server, scenery, dice }, caseId) => {
  server.stored(caseId).graph = dice.pick([scenery.graph, scenery.graph, scenery.alteredGraph]);
};

const breakChain: Happening = ({ server, backups, dice }, caseId) => {
  const { entries } = server.stored(caseId);
  if (entries.length === 0 || backups.has(caseId)) return;
  const at = dice.pick([entries.length - 1, dice.below(entries.length)]);
  const entry = entries[at];
  backups.set(caseId, entry);
  entries.splice(at, 1, ...dice.pick([[], [{ ...entry, body: entry.body.replace('"at":""', '"at":"x"') }]]));
};

const restoreChain: Happening = ({ server, backups }, caseId) => {
  const [stored, entry] = [server.stored(caseId), backups.get(caseId)];
  if (!entry) return;
  const others = stored.entries.filter(({ sequence }) => sequence !== entry.sequence);
  stored.entries = [...others, entry].sort((left, right) => left.sequence - right.sequence);
  backups.delete(caseId);
};

/** What can happen next, each with its weight. */
const HAPPENINGS: [number, Happening][] = [
  [
    16,
    (history) => history.run(history.dice.pick(EVERYONE), history.dice.pick(['server', 'offline']), false),
  ],
  [16, (history) => history.mark(history.dice.pick(EVERYONE))],
  [5, (history) => history.run(history.dice.pick(HOSTILE), 'offline', true)],
  // A fault in the server's own run, under an honest name.
  [1, (history) => history.run(history.dice.pick(HONEST), 'server', true)],
  [50, deliverCheck],
  [50, (history) => endSomeCheck(history, true)],
  [4, (history) => endSomeCheck(history, false)],
  [3, crash],
  [6, (history) => (history.day += history.dice.pick([1, 1, 7, 90]))],
  [5, revertOrReinstatePerson],
  [3, revertOrRestoreDocument],
  [4, tamperWithRow],
  [2, pruneOrEditRun],
  [1, alterOrMendEvidence],
  [1, ({ server }) => (server.engineBuild += '+')],
  [2, breakChain],
  [8, restoreChain],
  [8, (history, caseId) => history.sweep(caseId)],
  [10, (history, caseId) => history.compareCommons(caseId)],
];
const LOTS = HAPPENINGS.flatMap(([weight, happening]) => Array<Happening>(weight).fill(happening));

/** The operator restores every chain and the Warden catches up. Then a process with no memory looks. */
function wrapUp(history: History): void {
  crash(history, '');
  for (const caseId of CASE_IDS) {
    restoreChain(history, caseId);
    history.sweep(caseId);
  }
  while (history.server.outbox.length > 0) {
    deliverCheck(history, '');
    endSomeCheck(history, true);
  }
  history.server.crash();
  for (const caseId of CASE_IDS) {
    history.compareVerdicts(caseId);
    history.compareCommons(caseId);
  }
}

/** Plays one history and adds what happened to `tally`. Throws, naming the seed, where a promise is broken. */
export function simulateHistory(seed: string, scenery: Scenery, tally: Tally): void {
  const history = new History(seed, scenery, tally);
  try {
    for (let event = 0; event < EVENTS_PER_HISTORY; event++) {
      history.dice.pick(LOTS)(history, history.dice.pick(CASE_IDS));
    }
    wrapUp(history);
  } catch (cause) {
    throw new Error(`History "${seed}" breaks a promise: ${(cause as Error).message}`, { cause });
  }
}
