import type { TestResult } from '#contracts';
import type { Message } from '#i18n';
import type { Answered } from '#rules';
import type { RunRow } from '../../runs/index.ts';
import type { AlarmLine } from '../alarms/raising.ts';
import type { Finding } from './findings.ts';

interface Round {
  /** Absent where there was nothing to run. */
  version?: number;
  beganAt: Date;
  findings: Finding[];
  obstacles: Message[];
}

/** Raises and ends the alarms that a finished round calls for. */
export async function soundAlarms(
  line: AlarmLine,
  { version, beganAt: since, findings, obstacles }: Round,
): Promise<void> {
  await line.end(({ kind, facts }) => {
    if (kind === 'could-not-run') return obstacles.length === 0;
    const finding = findings.find(({ testSet }) => testSet === facts.testSet);
    if (!finding || facts.version !== version) return true;
    // Only once half of the drop is made up, or one near the limit would be announced every other day.
    // It goes by the alarm's own figures, since cases that are edited meanwhile get the fallen rate as their baseline.
    const { now, verdict } = finding.drop;
    const isMadeUp = facts.rate !== undefined && now >= (facts.rate.was + facts.rate.now) / 2;
    return verdict === 'holds' && finding.obstacles.length === 0 && isMadeUp;
  });

  if (obstacles.length > 0) {
    const runs = findings.flatMap((finding) => (finding.obstacles.length > 0 ? finding.runs.map(({ id }) => id) : []));
    await line.raise({ kind: 'could-not-run', subject: '', since, facts: { version, reasons: obstacles, runs } });
  }
  for (const { testSet, baselines, runs, usable, drop, bar } of findings) {
    const [published = []] = baselines;
    const facts = { version, runs: runs.map(({ id }) => id), baselineRun: published.at(-1)?.id };
    const { verdict, ...rate } = drop;
    if (verdict === 'fell') {
      const reasons: Message[] = isJudgedAlike(published, usable) ? [] : [{ code: 'watch.notice.other-judge' }];
      if (bar) reasons.unshift({ code: 'watch.notice.under-bar', params: { bar } });
      const fall = { ...facts, testSet, rate, reasons, simulated: usable.some(hasSimulatedJudge) };
      await line.raise({ kind: 'tests-fell', subject: testSet, since, facts: fall });
    }
    for (const { requested, served } of newModels(published, runs)) {
      const subject = `${version} ${served}`;
      if (await line.hasHad('model-changed', subject)) continue;
      const before = answeredIn(published).filter((each) => each.requested === requested);
      const from = [...new Set((before.length > 0 ? before : answeredIn(published)).map((each) => each.served))];
      const reason: Message = { code: 'watch.notice.new-model', params: { to: served, from: from.join(', ') } };
      await line.raise({ kind: 'model-changed', subject, since, facts: { ...facts, reasons: [reason] } });
    }
  }
  // A change of model is an event, and waits only to be acknowledged.
  await line.end(({ kind }) => kind === 'model-changed');
}

/** The first run of each test set alone, since the others are made only after a bad one, and would bias the trend. */
export function resultsOf({ version = 0, beganAt, findings }: Round): TestResult[] {
  return findings.flatMap(({ testSet, usable: [run] }) => {
    const pass = run?.results?.metrics.pass;
    const at = beganAt.toISOString();
    return run && pass ? { at, testSet, version, run: run.id, pass, simulated: hasSimulatedJudge(run) } : [];
  });
}

function answeredIn(runs: RunRow[]): Answered[] {
  return runs.flatMap(({ progress }) => progress.judging.answeredBy);
}

function newModels(published: RunRow[], today: RunRow[]): Answered[] {
  const known = new Set(answeredIn(published).map(({ served }) => served));
  return known.size > 0 ? answeredIn(today).filter(({ served }) => !known.has(served)) : [];
}

function isJudgedAlike(published: RunRow[], today: RunRow[]): boolean {
  const standards = (runs: RunRow[]): string[] =>
    runs.flatMap(({ plan, progress }) => [
      ...progress.judging.identities.flatMap(({ id, servedModel, members }) => (servedModel || members ? id : [])),
      ...(plan.rubrics ?? []).map(({ rubric, version }) => `${rubric} ${version}`),
      `scoring ${plan.scoringVersion}`,
    ]);
  const before = new Set(standards(published));
  return standards(today).every((each) => before.has(each));
}

function hasSimulatedJudge({ progress }: RunRow): boolean {
  return progress.judging.identities.some(({ simulated }) => simulated);
}
