import type { Decision, DecisionView, RunOutline, VersionSummary, VersionView } from '#contracts';
import { describeCalibration, describeRule, wordedNotice } from '#rules';
import { type Caller, reasonFor } from '../access/index.ts';
import type { RunRow } from '../runs/index.ts';
import type { ServiceVersionRow } from '../services/index.ts';

export function decisionView(caller: Caller, decision: Decision): DecisionView {
  const { language = 'en' } = caller;
  return {
    ...decision,
    reason: reasonFor(caller, decision.reason),
    rules: decision.rules.map(({ reason, remedy, ...rest }) => ({
      ...rest,
      description: describeRule(language, rest.rule),
      basis: rest.rule.basis,
      reason: reasonFor(caller, reason),
      remedy: remedy && reasonFor(caller, remedy),
    })),
    judges: decision.judges.map((judge) => ({
      ...judge,
      summary: reasonFor(caller, describeCalibration(judge.calibration)),
    })),
    notices: decision.notices.map((notice) => reasonFor(caller, wordedNotice(language, notice))),
  };
}

export function versionSummary(row: ServiceVersionRow): VersionSummary {
  const { service, version, specHash, override, recorded, publishedBy } = row;
  const verdict = row.decision?.verdict ?? null;
  return {
    service,
    version,
    specHash,
    verdict,
    override,
    recorded,
    publishedBy,
    publishedAt: row.publishedAt.toISOString(),
  };
}

export function versionView(caller: Caller, row: ServiceVersionRow): VersionView {
  return { ...versionSummary(row), spec: row.spec, decision: row.decision && decisionView(caller, row.decision) };
}

export function runOutline(run: RunRow): RunOutline {
  const { id, testSet, specHash, environment, progress } = run;
  return {
    id,
    testSet,
    testSetVersion: run.plan.testSetVersion,
    specHash,
    environment,
    counts: progress.counts,
    metrics: run.results?.metrics ?? {},
    simulatedJudge: progress.judging.identities.some(({ simulated }) => simulated),
    endedAt: (run.endedAt ?? run.createdAt).toISOString(),
  };
}
