import type { Notice, Settings } from '#contracts';
import { substitutesAmong } from '#rules';
import type { ReadEvidence } from './evidence-reader.ts';

/**
 * A run in which another model answered in place of the spec's does not show how the spec does. It is marked as
 * stopped, so that it counts against a pass and never for one, and the notices say why.
 */
export function setAsideSubstituted({ runs, baselineRuns }: ReadEvidence, known: Settings['models']): Notice[] {
  const notices: Notice[] = [];
  for (const run of [...runs, ...baselineRuns]) {
    const others = substitutesAmong(run.row.plan.declaredModels, run.row.progress.judging.answeredBy, known);
    if (others.length === 0) continue;
    run.stopped = true;
    notices.push({ message: { code: 'gates.notice.other-model', params: { run: run.id, others: others.join(', ') } } });
  }
  return notices;
}
