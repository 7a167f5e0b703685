import { Injectable } from '@nestjs/common';
import type { Decision, Gate } from '#contracts';
import type { Transaction } from '#database';
import { type Baseline, decide, withObstacle } from '#rules';
import { calibratedJudges } from '../review/index.ts';
import { obstaclesTo, publishedVersion, type ResolvedSpec } from '../services/index.ts';
import { Configuration } from '../setup/index.ts';
import { holdTestSets } from '../test-sets/index.ts';
import { currentGate, type GateRow } from './entities.ts';
import { NO_EVIDENCE, type ReadEvidence, readEvidence } from './evidence-reader.ts';
import { noticesFor } from './notices.ts';
import { setAsideSubstituted } from './substitutes.ts';

/** A decision, with all that it was made from. */
export interface Grounds {
  decision: Decision;
  gate: Gate;
  baseline: Baseline;
  evidence: Map<string, ReadEvidence>;
}

/** Applies a service's gate to a spec. It is the one way to a decision, whoever asks. */
@Injectable()
export class Decider {
  constructor(private readonly configuration: Configuration) {}

  /** Takes no lock, so it writes nothing. */
  async decide(transaction: Transaction, service: string, spec: ResolvedSpec): Promise<Decision> {
    return (await this.apply(transaction, await currentGate(transaction, service), service, spec)).decision;
  }

  /** For a release: the gate's test sets get no new version until the transaction ends. */
  async grounds(transaction: Transaction, service: string, spec: ResolvedSpec): Promise<Grounds> {
    const row = await currentGate(transaction, service);
    await holdTestSets(transaction, row?.testSets ?? []);
    return this.apply(transaction, row, service, spec);
  }

  private async apply(
    transaction: Transaction,
    row: GateRow | null,
    service: string,
    spec: ResolvedSpec,
  ): Promise<Grounds> {
    const gate: Gate = row?.gate ?? { rules: [], environment: this.configuration.settings.environments[0] };
    const published = await publishedVersion(transaction, service);
    const baseline = !published ? 'first-version' : published.specHash === spec.hash ? 'is-published' : 'exists';
    const subject = {
      service,
      gate,
      specHash: spec.hash,
      baselineHash: baseline === 'exists' ? published?.specHash : undefined,
    };
    const evidence = new Map<string, ReadEvidence>();
    for (const testSet of row?.testSets ?? []) evidence.set(testSet, await readEvidence(transaction, subject, testSet));
    const { models } = this.configuration.settings;
    const substituted = [...evidence.values()].flatMap((each) => setAsideSubstituted(each, models));
    const known = await calibratedJudges(
      transaction,
      [...evidence.values()].flatMap((each) => each.judges),
    );
    const { verdict, reason, rules, judges } = withObstacle(
      decide(gate, baseline, (testSet) => evidence.get(testSet) ?? NO_EVIDENCE, known),
      obstaclesTo(spec)[0],
    );

    const decision = {
      service,
      specHash: spec.hash,
      gateVersion: row?.version ?? null,
      environment: gate.environment,
      baselineVersion: published?.version ?? null,
      verdict,
      reason,
      rules,
      judges,
      notices: [...substituted, ...(await noticesFor(transaction, service, spec.hash, evidence))],
      decidedAt: new Date().toISOString(),
    };
    return { decision, gate, baseline, evidence };
  }
}
