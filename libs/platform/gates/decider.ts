import { Injectable } from '@nestjs/common';
import type { Decision, Gate, Objection, Rule, TestSetRecord } from '#contracts';
import type { Transaction } from '#database';
import type { Message } from '#i18n';
import {
  applies,
  type Baseline,
  decide,
  Distinct,
  dropIn,
  isMet,
  isUnconfirmed,
  Measurer,
  testSetsOf,
  withObstacle,
} from '#rules';
import { calibratedJudges } from '../review/index.ts';
import { modelsServed } from '../runs/index.ts';
import { obstaclesTo, publishedVersion, type ResolvedSpec } from '../services/index.ts';
import { Configuration } from '../setup/index.ts';
import { holdTestSets } from '../test-sets/index.ts';
import { acceptancesOf, agreedVersion, objectionsToChanges } from './case-changes.ts';
import { applyControls, type Trial, trialOf } from './controls.ts';
import { currentGate, type GateRow } from './entities.ts';
import { newestRun, NO_EVIDENCE, type ReadEvidence, readEvidence, type Subject } from './evidence-reader.ts';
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
  record: TestSetRecord;
  /** Of the rules on it that apply. */
  rules: Measurer[];
  objections: Map<Rule, Objection>;
  notices: Message[];
}

/** Applies a service's gate to a spec. It is the one way to a decision, whoever asks. */
@Injectable()
export class Decider {
  constructor(private readonly configuration: Configuration) {}

  /** Takes no lock. */
  async decide(transaction: Transaction, service: string, spec: ResolvedSpec): Promise<Decision> {
    return (await this.apply(transaction, await currentGate(transaction, service), service, spec)).decision;
  }

  /** For a release: the gate's test sets get no new version until the transaction ends. */
  async grounds(transaction: Transaction, service: string, spec: ResolvedSpec): Promise<Grounds> {
    const row = await currentGate(transaction, service);
    await holdTestSets(transaction, row?.testSets ?? []);
    return this.apply(transaction, row, service, spec);
  }

  /** What each rule says of a spec's results, and whether the controls would bar a pass. */
  async rules(transaction: Transaction, subject: Subject): Promise<{ rules: Decision['rules']; isBarred: boolean }> {
    const known = await this.read(transaction, subject);
    const { rules } = await decideRules(transaction, subject, known);
    const { objection } = rules.some(isUnconfirmed) ? await controlsOf(transaction, rules, known) : {};
    return { rules, isBarred: objection?.remedy?.code === 'gates.remedy.sharpen-cases' };
  }

  /** The controls that a pass of this spec would need. */
  async trials(transaction: Transaction, subject: Subject): Promise<Trial[]> {
    return trialsOf(transaction, await this.read(transaction, subject));
  }

  private async apply(
    transaction: Transaction,
    row: GateRow | null,
    service: string,
    spec: ResolvedSpec,
  ): Promise<Grounds> {
    const gate: Gate = row?.gate ?? { rules: [], environment: this.configuration.settings.environments[0] };
    const subject = { service, gate, specHash: spec.hash, published: await publishedVersion(transaction, service) };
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
    const { service, gate } = subject;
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
      gateVersion: row?.version ?? null,
      environment: gate.environment,
      baselineVersion: subject.published?.version ?? null,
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
    const served = testSets.length > 0 ? await modelsServed(transaction, service, gate.environment) : [];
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
        ...(await triedSpecs(transaction, subject, testSet, run?.row)),
        acceptances: await acceptancesOf(transaction, subject, testSet),
      };
      evidence.needsConfirming = record.needsConfirming;

      const rules = measurersOf(subject, evidence);
      const people = await peopleOn(transaction, subject, evidence);
      const objections = run
        ? await objectionsToChanges(transaction, service, evidence.version, record.agreedVersion, rules, people)
        : new Map<Rule, Objection>();
      for (const measurer of rules) {
        const objection = people(measurer, measurer.scope);
        if (objection) objections.set(measurer.rule, objection);
      }
      const drop = rules.map(({ history }) => dropIn(history, evidence.groups, testSets.length)).find(Boolean);
      const dropped: Message[] = drop ? [{ code: 'gates.notice.dropped', params: { testSet, ...drop } }] : [];
      known.push({
        evidence,
        record,
        rules,
        objections,
        notices: [...dropped, ...otherModels, ...noticesOfRecord(record)],
      });
    }
    return known;
  }
}

export function measurersOf(subject: Subject, evidence: ReadEvidence): Measurer[] {
  return subject.gate.rules
    .filter((rule) => rule.testSet === evidence.version.testSet && applies(rule, baselineOf(subject)))
    .map((rule) => new Measurer(rule, evidence));
}

function baselineOf({ published, specHash }: Subject): Baseline {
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
    (testSet) => on(testSet)?.evidence ?? NO_EVIDENCE,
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
