import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '#database';
import { isMet, isUnconfirmed, type Ledger, mergeLedgers, type StopRule, stopRuleFor } from '#rules';
import { type Extras, firstJudges, type GatedRun, type Gatekeeper, type RunRow } from '../runs/index.ts';
import { publishedVersion } from '../services/index.ts';
import { ControlCases } from './control-cases.ts';
import { controlJudges, ControlJudging, MOST_CONTROL_CALLS } from './control-judging.ts';
import { Decider, measurersOf } from './decider.ts';
import { currentGate } from './entities.ts';
import { type ReadEvidence, readEvidence, type Subject } from './evidence-reader.ts';
import { hasJustPassed, mayBeSecondPass, notePassed, triedSpecs } from './tried-specs.ts';

/** What a gate asks of the runs that it reads: when to stop early, its controls, and a confirming run. */
@Injectable()
export class GateOnRuns implements Gatekeeper {
  constructor(
    private readonly database: Database,
    private readonly decider: Decider,
    private readonly judging: ControlJudging,
  ) {}

  async stopRules(transaction: Transaction, run: GatedRun): Promise<StopRule[]> {
    const { subject, evidence } = (await readGated(transaction, run)) ?? {};
    if (!subject || !evidence) return [];
    const rules = subject.gate.rules.filter(({ testSet }) => testSet === run.testSet);
    return rules.flatMap((rule) => stopRuleFor(rule, evidence, run.repetitions) ?? []);
  }

  async extras(transaction: Transaction, run: GatedRun, before: GatedRun[]): Promise<Extras> {
    const { subject, cases } = (await readControls(transaction, run)) ?? {};
    if (!subject || !cases) return { isConfirmed: false, judgeCalls: 0 };
    const ahead = before.filter(({ testSet }) => testSet === run.testSet);
    const isDraft = ({ specHash }: GatedRun): boolean => specHash !== subject.published?.specHash;
    const needsConfirming =
      (isDraft(run) && ahead.some(isDraft)) || (await triedSpecs(transaction, subject, run.testSet)).needsConfirming;
    const { length: members } = firstJudges(run);
    const calls =
      ahead.length > 0 || (await cases.areJudged(transaction, run.plan.carried?.versionId))
        ? 0
        : cases.toJudge().length * members;
    return {
      isConfirmed: needsConfirming && !(await hasJustPassed(transaction, run)),
      judgeCalls: Math.min(calls, MOST_CONTROL_CALLS),
    };
  }

  async wouldConfirm(transaction: Transaction, run: GatedRun): Promise<boolean> {
    const subject = await subjectOf(transaction, run);
    if (!subject || !isRead(subject, run)) return false;
    if (!(await triedSpecs(transaction, subject, run.testSet)).needsConfirming) return false;
    const { rules } = await this.decider.rules(transaction, subject);
    const blocking = rules.filter(({ rule }) => rule.testSet === run.testSet && !rule.advisory);
    if (blocking.some(({ verdict }) => verdict === 'fail')) return false;
    return blocking.some(isUnconfirmed) || mayBeSecondPass(transaction, run);
  }

  async tryControls(tenant: string, run: GatedRun, signal: AbortSignal): Promise<Ledger> {
    const { cases } = (await this.database.inTenant(tenant, (transaction) => readControls(transaction, run))) ?? {};
    if (!cases || !run.progress.judging.enabled) return [];
    const usage: Ledger[] = [];
    for (const judge of controlJudges(run.progress.judging.identities))
      usage.push(await this.judging.judge(tenant, cases, judge, signal, run.plan.carried?.versionId));
    return mergeLedgers(...usage);
  }

  async toConfirm(transaction: Transaction, runs: RunRow[]): Promise<RunRow[]> {
    const subject = runs[0] && (await subjectOf(transaction, runs[0]));
    if (!subject || !runs.some((run) => isRead(subject, run))) return [];
    const { rules, isBarred } = await this.decider.rules(transaction, subject);
    const blocking = rules.filter(({ rule }) => !rule.advisory);
    const on = (run: RunRow): typeof blocking => blocking.filter(({ rule }) => rule.testSet === run.testSet);
    const passed = runs.filter((run) => isRead(subject, run) && on(run).every(isMet));
    await notePassed(transaction, passed);
    return isBarred || blocking.some(({ verdict }) => verdict === 'fail')
      ? []
      : passed.filter((run) => on(run).some(isUnconfirmed));
  }
}

export async function subjectOf(
  transaction: Transaction,
  { service, specHash, branch }: Pick<Subject, 'service' | 'specHash'> & { branch?: string | null },
): Promise<Subject | undefined> {
  const gate = (await currentGate(transaction, service))?.gate;
  if (!gate) return undefined;
  return {
    service,
    specHash,
    gate,
    branch: branch ?? undefined,
    published: await publishedVersion(transaction, service),
  };
}

function isRead({ gate }: Subject, { testSet, environment }: GatedRun): boolean {
  return environment === gate.environment && gate.rules.some((rule) => rule.testSet === testSet && !rule.advisory);
}

/** With the published version's results. Nothing unless the gate has a rule on the very version that is run. */
async function readGated(
  transaction: Transaction,
  run: GatedRun,
): Promise<{ subject: Subject; evidence: ReadEvidence } | undefined> {
  const subject = await subjectOf(transaction, run);
  if (!subject?.gate.rules.some(({ testSet }) => testSet === run.testSet)) return undefined;
  const evidence = await readEvidence(transaction, subject, run.testSet, 'baseline');
  return evidence?.version.id === run.versionId ? { subject, evidence } : undefined;
}

async function readControls(
  transaction: Transaction,
  run: GatedRun,
): Promise<{ subject: Subject; cases: ControlCases } | undefined> {
  const { subject, evidence } = (await readGated(transaction, run)) ?? {};
  if (!subject || !evidence || !isRead(subject, run)) return undefined;
  const blocking = measurersOf(subject, evidence).filter(({ rule }) => !rule.advisory);
  return { subject, cases: await ControlCases.read(transaction, evidence, blocking) };
}
