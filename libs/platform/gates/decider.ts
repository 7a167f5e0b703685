import { Injectable } from '@nestjs/common';
import { type Decision, type Gate, type Objection, Rule, type TestSetRecord } from '#contracts';
import type { Transaction } from '#database';
import type { Message } from '#i18n';
import {
  applies,
  type Baseline,
  decide,
  Distinct,
  dropIn,
  type Evidence,
  isMet,
  isUnconfirmed,
  Measurer,
  testSetsOf,
  withObstacle,
} from '#rules';
import { calibratedJudges } from '../review/index.ts';
import { modelsServed } from '../runs/index.ts';
import { obstaclesTo, publishedVersion, type ResolvedSpec, versionInUse } from '../services/index.ts';
import { Configuration } from '../setup/index.ts';
import { holdTestSets, type TestSetVersionRow } from '../test-sets/index.ts';
import { acceptancesOf, agreedVersion, objectionsToChanges } from './case-changes.ts';
import { applyControls, type Trial, trialOf } from './controls.ts';
import { currentGate, type GateRow } from './entities.ts';
import { newestRun, NO_EVIDENCE, type ReadEvidence, readEvidence, type Subject } from './evidence-reader.ts';
import { KeptBaselines, readKept } from './kept-baselines.ts';
import { madeEasier, noticesOfJudges, noticesOfRecord } from './notices.ts';
import { peopleOn } from './people.ts';
import { setAsideOtherModels } from './set-aside.ts';
import { triedSpecs } from './tried-specs.ts';
import { type Withdrawn, withdrawnFor } from './withdrawn.ts';

/** A decision, with all that it was made from. */
export interface Grounds {
  decision: Decision;
  gate: Gate;
  baseline: Baseline;
  evidence: ReadEvidence[];
  /** What kept the whole gate from passing, whatever its rules said. */
  obstacle?: Message;
}

/** What is known of one of the gate's test sets. */
interface Known {
  evidence: ReadEvidence;
  /** The same, with any kept baseline in place. */
  measured: Evidence;
  record: TestSetRecord;
  /** Of the rules on it that apply. */
  rules: Measurer[];
  objections: Map<Rule, Objection>;
  notices: Message[];
}

/** Applies a service's gate to a spec. It is the one way to a decision, whoever asks. */
@Injectable()
export class Decider {
  constructor(
    private readonly configuration: Configuration,
    private readonly baselines: KeptBaselines,
  ) {}

  /** Takes no lock. */
  async decide(transaction: Transaction, service: string, spec: ResolvedSpec, branch?: string): Promise<Decision> {
    const asked = this.withKept(transaction, { service, branch });
    return (await this.apply(transaction, await currentGate(transaction, service), asked, spec)).decision;
  }

  /** For a release: the gate's test sets get no new version until the transaction ends. */
  async grounds(transaction: Transaction, service: string, spec: ResolvedSpec): Promise<Grounds> {
    const row = await currentGate(transaction, service);
    await holdTestSets(transaction, row?.testSets ?? []);
    return this.apply(transaction, row, { service }, spec);
  }

  /** What each rule says of a spec's results against each baseline, and whether the controls would bar a pass. */
  async rules(transaction: Transaction, asked: Subject): Promise<{ rules: Decision['rules']; isBarred: boolean }> {
    const subject = this.withKept(transaction, asked);
    const known = await this.read(transaction, subject);
    const { rules } = await decideRules(transaction, subject, known);
    for (const published of (await withdrawnFor(transaction, subject)).baselines) {
      const earlier = { ...subject, published };
      rules.push(...(await decideRules(transaction, earlier, await this.read(transaction, earlier))).rules);
    }
    const { objection } = rules.some(isUnconfirmed) ? await controlsOf(transaction, rules, known) : {};
    return { rules, isBarred: objection?.remedy?.code === 'gates.remedy.sharpen-cases' };
  }

  /** The controls that a pass of this spec would need. */
  async trials(transaction: Transaction, subject: Subject): Promise<Trial[]> {
    return trialsOf(transaction, await this.read(transaction, this.withKept(transaction, subject)));
  }

  /** For each test set that the spec has been run on: its passes against the baseline's, if there is one. */
  async comparisons(
    transaction: Transaction,
    subject: Subject,
    spec: ResolvedSpec,
  ): Promise<{ version: TestSetVersionRow; run: string; measurer?: Measurer }[]> {
    const published = await this.comparedWith(transaction, subject, spec);
    const rules = testSetsOf(subject.gate).map((testSet) => Rule.parse({ testSet, kind: 'no-regression', margin: 0 }));
    const known = await this.read(
      transaction,
      this.withKept(transaction, { ...subject, published, gate: { ...subject.gate, rules } }),
    );
    return known.flatMap(({ evidence, rules: [measurer] }) => {
      const run = newestRun(evidence)?.id;
      return run ? { version: evidence.version, run, measurer } : [];
    });
  }

  /** After a withdrawal: the version that the verdict rests on, or the one in use where no rule compares. */
  private async comparedWith(
    transaction: Transaction,
    subject: Subject,
    spec: ResolvedSpec,
  ): Promise<Subject['published']> {
    const { service, gate, branch, published } = subject;
    if (!published?.withdrawal) return published;
    if (!gate.rules.some(({ kind }) => kind === 'no-regression'))
      return (await versionInUse(transaction, service)) ?? published;
    const { baselines } = await withdrawnFor(transaction, subject);
    const { baselineVersion } = await this.decide(transaction, service, spec, branch);
    return baselines.find(({ version }) => version === baselineVersion) ?? published;
  }

  private withKept<Asked extends { service: string }>(
    transaction: Transaction,
    asked: Asked,
  ): Asked & Pick<Subject, 'kept'> {
    return { ...asked, kept: this.baselines.of(transaction.tenant, asked.service) };
  }

  private async apply(
    transaction: Transaction,
    row: GateRow | null,
    asked: Pick<Subject, 'service' | 'branch' | 'kept'>,
    spec: ResolvedSpec,
  ): Promise<Grounds> {
    const { service } = asked;
    const gate: Gate = row?.gate ?? { rules: [], environment: this.configuration.settings.environments[0] };
    const subject = { ...asked, gate, specHash: spec.hash, published: await publishedVersion(transaction, service) };
    const withdrawn = await withdrawnFor(transaction, subject);
    const latest = await this.against(transaction, row, subject, spec, withdrawn);
    for (const published of latest.decision.verdict === 'pass' ? withdrawn.baselines : []) {
      const earlier = await this.against(transaction, row, { ...subject, published }, spec, withdrawn);
      if (earlier.decision.verdict !== 'pass') return earlier;
    }
    return latest;
  }

  /** With the subject's published version as the baseline. */
  private async against(
    transaction: Transaction,
    row: GateRow | null,
    subject: Subject,
    spec: ResolvedSpec,
    withdrawn: Withdrawn,
  ): Promise<Grounds> {
    const { service, gate, branch, kept } = subject;
    const known = await this.read(transaction, subject);
    const decided = await decideRules(transaction, subject, known);
    const barred = withdrawn.obstacle ?? obstaclesTo(spec)[0];
    const { controls = [], objection } = barred ? {} : await controlsOf(transaction, decided.rules, known);
    const obstacle = barred ?? objection?.reason;

    const evidence = known.map((each) => each.evidence);
    const ofResults = new Distinct<Message>();
    for (const notice of [...known.flatMap(({ notices }) => notices), ...noticesOfJudges(evidence)])
      ofResults.shared(notice);
    const decision: Decision = {
      service,
      specHash: spec.hash,
      ...(branch && { branch }),
      gateVersion: row?.version ?? null,
      environment: gate.environment,
      baselineVersion: (kept?.core.release ?? subject.published)?.version ?? null,
      ...withObstacle(decided, obstacle),
      remedy: withdrawn.obstacle ? { code: 'gates.remedy.withdrawn' } : objection?.remedy,
      notices: [
        ...withdrawn.notices.map((message) => ({ message })),
        ...(await madeEasier(transaction, subject, evidence)),
        ...ofResults.values.map((message) => ({ message })),
      ],
      testSets: known.map(({ record }) => record),
      controls,
      decidedAt: new Date().toISOString(),
    };
    return { decision, gate, baseline: baselineOf(subject), evidence, obstacle };
  }

  private async read(transaction: Transaction, subject: Subject): Promise<Known[]> {
    const { service, gate } = subject;
    const testSets = testSetsOf(gate);
    const served =
      testSets.length > 0
        ? await modelsServed(transaction, service, gate.environment, { mainOnly: !subject.branch })
        : [];
    const known: Known[] = [];
    for (const testSet of testSets) {
      const evidence = await readEvidence(transaction, subject, testSet);
      if (!evidence) continue;
      const otherModels = setAsideOtherModels(evidence, served, this.configuration.settings.models);
      const run = newestRun(evidence);
      const record = {
        testSet,
        version: evidence.version.version,
        agreedVersion: await agreedVersion(transaction, service, evidence.version),
        ...(await triedSpecs(transaction, subject, testSet, run?.row, evidence.knownUntil)),
        acceptances: await acceptancesOf(transaction, subject, evidence.version),
      };
      evidence.needsConfirming = record.needsConfirming;

      const kept = subject.kept && (await readKept(transaction, subject.kept, evidence));
      const measured = kept ? { ...evidence, baselineRuns: kept.baselineRuns } : evidence;
      const rules = measurersOf(subject, measured);
      const people = await peopleOn(transaction, subject, evidence);
      const objections = run
        ? await objectionsToChanges(transaction, service, evidence, record.agreedVersion, rules, people)
        : new Map<Rule, Objection>();
      for (const measurer of rules) {
        const objection = people(measurer, measurer.scope) ?? kept?.objectionTo(measurer);
        if (objection) objections.set(measurer.rule, objection);
      }
      const drop = rules.map(({ history }) => dropIn(history, evidence.groups, testSets.length)).find(Boolean);
      const dropped: Message[] = drop ? [{ code: 'gates.notice.dropped', params: { testSet, ...drop } }] : [];
      known.push({
        evidence,
        measured,
        record,
        rules,
        objections,
        notices: [...dropped, ...otherModels, ...noticesOfRecord(record)],
      });
    }
    return known;
  }
}

export function measurersOf(subject: Subject, evidence: Evidence & Pick<ReadEvidence, 'version'>): Measurer[] {
  return subject.gate.rules
    .filter((rule) => rule.testSet === evidence.version.testSet && applies(rule, baselineOf(subject)))
    .map((rule) => new Measurer(rule, evidence));
}

function baselineOf({ published, specHash, kept }: Subject): Baseline {
  // Also under the same hash: the code that a job has just built need not show in it.
  if (kept) return 'exists';
  return !published ? 'first-version' : published.specHash === specHash ? 'is-published' : 'exists';
}

async function decideRules(
  transaction: Transaction,
  subject: Subject,
  known: Known[],
): Promise<ReturnType<typeof decide>> {
  const { gate } = subject;
  const on = (testSet: string): Known | undefined => known.find(({ record }) => record.testSet === testSet);
  const identities = known.flatMap(({ evidence }) => evidence.judges);
  return decide(
    gate,
    baselineOf(subject),
    (testSet) => on(testSet)?.measured ?? NO_EVIDENCE,
    await calibratedJudges(
      transaction,
      identities,
      known.flatMap(({ evidence }) => evidence.rubrics),
    ),
    gate.rules.map((rule) => on(rule.testSet)?.objections.get(rule)),
  );
}

/** They are asked last, but before a confirming run is paid for. */
async function controlsOf(
  transaction: Transaction,
  rules: Decision['rules'],
  known: Known[],
): Promise<Partial<Awaited<ReturnType<typeof applyControls>>>> {
  const blocking = rules.filter(({ rule, verdict }) => !rule.advisory && verdict !== 'not-applicable');
  return blocking.some(({ rule }) => rule.kind !== 'parity') && blocking.every(isMet)
    ? applyControls(transaction, await trialsOf(transaction, known))
    : {};
}

async function trialsOf(transaction: Transaction, known: Known[]): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const { evidence, rules } of known) {
    const blocking = rules.filter(({ rule }) => !rule.advisory);
    if (blocking.length > 0 && newestRun(evidence)) trials.push(await trialOf(transaction, evidence, blocking));
  }
  return trials;
}
