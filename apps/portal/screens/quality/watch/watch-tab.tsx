import { type ReactNode, useEffect } from 'react';
import { refresh } from '../../../shared/api/cache.ts';
import { useRead } from '../../../shared/api/hooks.ts';
import { Loaded } from '../../../shared/ui/loaded.tsx';
import type { Standing } from '../standing.ts';
import { AllAlarms } from './alarms.tsx';
import { InUse } from './in-use.tsx';
import { LiveAnswers } from './live-answers.tsx';
import { PeriodReport } from './period-report.tsx';
import { Settings } from './settings.tsx';

export function WatchTab({ service }: Standing): ReactNode {
  const query = useRead('/services/:service/watch', { service }, { pollWhile: ({ isTesting }) => isTesting });
  const isTesting = query.data?.isTesting;
  // A round raises its alarms after its last run has ended, so no live update tells of them.
  useEffect(() => (isTesting ? () => void refresh(/alarms|history/) : undefined), [isTesting]);
  return (
    <Loaded query={query}>
      {(watch) => (
        <>
          {watch.revision > 0 && <AllAlarms service={service} />}
          <InUse service={service} />
          {(watch.live || watch.lastAnswerAt) && <LiveAnswers {...watch} />}
          <Settings {...watch} />
          <PeriodReport service={service} />
        </>
      )}
    </Loaded>
  );
}
