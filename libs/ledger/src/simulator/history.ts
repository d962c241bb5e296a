import type { Contribution, RunContribution } from '@trails/contracts';
import { canonicalJson } from '@trails/graph';
import { depositRowsOf, type RevertEvent, type SealedEntry } from '../chain';
import { markContribution, runContribution, topicOf } from '../contribution';
import { foldCommons, type Counted } from '../fold';
import type { Finding } from '../verdict';
import { Dice } from './dice';
import { type Check, ModelServer, StoredCase } from './model-server';
import { type Fact, Oracle } from './oracle';
import { forge, type HonestRun, type Scenery } from './scenery';

export const CASE_IDS = ['north', 'south'];
export const HONEST = ['honest 1', 'honest 2', 'honest 3'];
export const HOSTILE = ['hostile 1', 'hostile 2'];

/** How often each thing happened, to show that the histories are not empty of what they claim to test. */
export type Tally = Record<string, number>;

function must(holds: boolean, promise: string): void {
  if (!holds) throw new Error(promise);
}

/** One random history: a model server, the truth beside it, and the promises that must hold between them. */
export class History {
  readonly dice: Dice;
  readonly server: ModelServer;
  readonly oracle = new Oracle();
  day = 20_000;
  /** Checks that are judged and not yet committed. Anything may happen in between. */
  inFlight: (Check & { finding: Finding; verifiable: boolean })[] = [];
  /** By case, the entries that were damaged in storage, as a backup has them. */
  readonly backups = new Map<string, SealedEntry>();
  /** Runs whose stored inputs were pruned or edited. */
  readonly spoiled = new Set<string>();

  constructor(
    seed: string,
    readonly scenery: Scenery,
    private readonly tally: Tally,
  ) {
    this.dice = new Dice(seed);
    this.server = new ModelServer(new Map(CASE_IDS.map((id) => [id, new StoredCase(scenery.graph)])));
  }

  count(name: string): void {
    this.tally[name] = (this.tally[name] ?? 0) + 1;
  }

  run(contributorId: string, origin: RunContribution['origin'], forged: boolean): void {
    const { dice, scenery, day, server } = this;
    const [caseId, honest] = [dice.pick(CASE_IDS), dice.pick(scenery.runs)];
    const run = forged ? forge(dice, scenery, honest) : honest;
    const stamp = {
      id: this.nextId(),
      contributorId,
      day,
      origin,
      graphVersion: 1,
      engineBuild: server.engineBuild,
    };
    this.contribute(caseId, runContribution(caseId, { ...run, ...stamp }), run, forged);
  }

  mark(contributorId: string): void {
    const { dice, scenery, day } = this;
    const [caseId, { manifest }] = [dice.pick(CASE_IDS), dice.pick(scenery.runs.slice(0, 4))];
    const subject = {
      hypothesisId: manifest.question,
      topic: topicOf(caseId, manifest.cues),
      target: 'fragment',
    } as const;
    const choice = {
      targetId: dice.pick(scenery.fragmentIds.slice(3, 7)),
      label: dice.pick(['keep', 'reject', null] as const),
    };
    this.contribute(
      caseId,
      markContribution({ id: this.nextId(), contributorId, day, ...subject, ...choice }),
      null,
      false,
    );
  }

  beginCheck(check: Check): void {
    const { server, scenery } = this;
    const finding = server.judge(check);
    if (!finding) return this.settle(check);
    const { contribution } = this.factOf(check);
    const verifiable =
      contribution.kind === 'mark' ||
      (contribution.engineBuild === server.engineBuild &&
        !this.spoiled.has(contribution.id) &&
        server.stored(check.caseId).graph === scenery.graph);
    this.inFlight.push({ ...check, finding, verifiable });
  }

  /** With `commits` false, the transaction is lost after everything in it was worked out. */
  endCheck({ finding, verifiable, ...check }: History['inFlight'][number], commits: boolean): void {
    const plan = this.server.planVerdict(check, finding);
    if (!commits) return this.count('transactions lost');
    this.settle(check);
    if (!plan) return this.count('repeated or late checks');
    const fact = this.factOf(check);
    must(fact.verifiable === null, 'A contribution is judged once.');
    fact.verifiable = verifiable;
    const { contribution, forged } = fact;
    const culprit = forged && verifiable && contribution.kind === 'run' && contribution.origin === 'offline';
    if (culprit)
      this.noteRevert(
        { kind: 'revert', subject: { type: 'contributor', id: contribution.contributorId } },
        CASE_IDS,
      );
    this.server.commitVerdict(plan);
    this.count(`${forged ? 'forged' : 'honest'}: ${finding.verdict}, ${plan.action}`);
    must(!culprit || this.server.revoked.has(contribution.contributorId), 'A forger is revoked.');
    must(!HONEST.some((id) => this.server.revoked.has(id)), 'No honest person is revoked.');
  }

  revert(revert: RevertEvent, caseIds: string[]): void {
    this.noteRevert(revert, caseIds);
    this.server.revert(revert, caseIds);
    this.count(`${revert.kind}s by ${revert.subject.type}`);
  }

  sweep(caseId: string): void {
    const whole = this.server.sweep(caseId);
    must(whole !== this.backups.has(caseId), 'A sweep finds a chain broken exactly when it is.');
    if (!whole) return this.count('sweeps of a broken chain');
    this.oracle.sweptWhole(caseId);
    const lines = (rows: object[]): string => rows.map(canonicalJson).sort().join();
    const expected = this.oracle.factsOf(caseId).flatMap(({ contribution }) => depositRowsOf(contribution));
    must(
      lines(this.server.stored(caseId).rows) === lines(expected),
      'After a sweep the rows are those of the chain.',
    );
  }

  /** At any moment a case either runs cold or reads exactly the commons of the clean history. */
  compareCommons(caseId: string): void {
    const state = this.server.read(caseId);
    if (!state) return;
    const topic = topicOf(caseId, this.dice.pick(this.scenery.runs).manifest.cues);
    const seen = (counted: readonly Counted[]): string => {
      const [commons, moment] = [foldCommons(counted), { day: this.day }];
      const readers = [undefined, ...commons.holdings(moment).map(({ contributorId }) => contributorId)];
      const slices = readers.map((readerId) => commons.read(topic, moment, { readerId }).biases);
      return canonicalJson([commons.digest(moment), slices]);
    };
    must(
      seen(state.counted) === seen(this.oracle.cleanHistory(caseId)),
      'The commons is that of the clean history.',
    );
    this.count('commons compared');
  }

  compareVerdicts(caseId: string): void {
    const state = this.server.read(caseId);
    for (const { contribution, forged, verifiable, revertedWith } of this.oracle.factsOf(caseId)) {
      const ofHonest = revertedWith.size > 0 ? 'reverted' : 'counted';
      const expected = !verifiable ? 'unverifiable' : forged ? 'quarantined' : ofHonest;
      must(
        state?.contribution(contribution.id)?.status === expected,
        `${contribution.id} ends as ${expected}.`,
      );
    }
  }

  private contribute(
    caseId: string,
    contribution: Contribution,
    run: HonestRun | null,
    forged: boolean,
  ): void {
    if (this.server.contribute(caseId, contribution, run)) this.oracle.add(caseId, contribution, forged);
    else this.count('writes refused');
  }

  private noteRevert(revert: RevertEvent, caseIds: string[]): void {
    for (const caseId of caseIds) {
      const whole = this.server.read(caseId) !== null;
      this.oracle.revert(caseId, revert, whole);
      if (!whole) this.count('reverts that waited for a chain');
    }
  }

  private settle({ contributionId }: Check): void {
    this.server.outbox = this.server.outbox.filter((check) => check.contributionId !== contributionId);
  }

  private factOf({ contributionId }: Check): Fact {
    return this.oracle.facts.get(contributionId) as Fact;
  }

  private nextId(): string {
    return `contribution ${this.oracle.facts.size}`;
  }
}
