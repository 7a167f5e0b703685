import type { EvidenceRunOutline, SignedRun } from '#contracts';

export function outlineOfRun(run: SignedRun): EvidenceRunOutline {
  const { id, role, testSet, testSetVersion, stopped, carried, endedAt, results, attempts } = run;
  const counts = { total: attempts.length, passed: 0, failed: 0, unscored: 0, errored: 0, cancelled: 0 };
  for (const [, , , result] of attempts) counts[results[result]?.outcome ?? 'cancelled']++;
  const judges = new Map(run.provenance.judges.map(({ model, simulated }) => [model, { model, simulated }]));
  return { id, role, testSet, testSetVersion, stopped, carried, counts, judges: [...judges.values()], endedAt };
}
