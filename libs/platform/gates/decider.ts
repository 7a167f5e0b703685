import { Injectable } from '@nestjs/common';
import type { Decision, Gate } from '#contracts';
import type { Transaction } from '#database';
import { decide } from '#rules';
import { calibratedJudges } from '../review/index.ts';
import { publishedVersion, type ResolvedSpec } from '../services/index.ts';
import { Configuration } from '../setup/index.ts';
import { holdTestSets } from '../test-sets/index.ts';
import { currentGate } from './entities.ts';
import { NO_EVIDENCE, type ReadEvidence, readEvidence } from './evidence-reader.ts';
import { noticesFor } from './notices.ts';

/** Applies a service's gate to a spec. It is the one way to a decision, whoever asks. */
@Injectable()
export class Decider {
  constructor(private readonly configuration: Configuration) {}

  /** The gate's test sets get no new version until the transaction ends. */
  async decide(transaction: Transaction, service: string, spec: ResolvedSpec): Promise<Decision> {
    const row = await currentGate(transaction, service);
    const gate: Gate = row?.gate ?? { rules: [], environment: this.configuration.settings.environments[0] };
    const testSets = row?.testSets ?? [];
    await holdTestSets(transaction, testSets);

    const published = await publishedVersion(transaction, service);
    const baseline = !published ? 'first-version' : published.specHash === spec.hash ? 'is-published' : 'exists';
    const subject = {
      service,
      gate,
      specHash: spec.hash,
      baselineHash: baseline === 'exists' ? published?.specHash : undefined,
    };
    const evidence = new Map<string, ReadEvidence>();
    for (const testSet of testSets) evidence.set(testSet, await readEvidence(transaction, subject, testSet));
    const known = await calibratedJudges(
      transaction,
      [...evidence.values()].flatMap((each) => each.judges),
    );
    const { verdict, reason, rules, judges } = decide(
      gate,
      baseline,
      (testSet) => evidence.get(testSet) ?? NO_EVIDENCE,
      known,
    );

    // Results under a hash that the spec no longer resolves to speak of behaviour that cannot be had.
    const problem = verdict === 'fail' ? undefined : spec.problems[0];
    return {
      service,
      specHash: spec.hash,
      gateVersion: row?.version ?? null,
      environment: gate.environment,
      baselineVersion: published?.version ?? null,
      verdict: problem ? 'inconclusive' : verdict,
      reason: problem ?? reason,
      rules,
      judges,
      notices: await noticesFor(transaction, service, spec.hash, evidence),
      decidedAt: new Date().toISOString(),
    };
  }
}
