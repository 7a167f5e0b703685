import type { ReactNode } from 'react';
import type { RunSummary } from '#contracts';
import { usePages } from '../../shared/api/hooks.ts';
import { Title } from '../../shared/listing/title.tsx';
import { usePageLink } from '../../shared/pages.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { RunStateBadge } from '../../shared/ui/badges.tsx';
import { type Column, DataTable } from '../../shared/ui/data-table.tsx';
import { Empty } from '../../shared/ui/loaded.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { Paged } from '../../shared/ui/paged.tsx';
import { PartOf } from '../../shared/ui/part-of.tsx';
import { ResultCell, StartedCell } from '../../shared/ui/run-cells.tsx';
import { SimulatedJudges } from '../../shared/ui/simulated.tsx';
import { type Standing, versionName } from './standing.ts';

export function RunsTab({ service, trend, gate }: Standing): ReactNode {
  const text = useText();
  const link = usePageLink();
  const query = usePages('/eval-runs', { service, limit: 20 });
  const title = text('portalQuality.runs.title');
  const tested = (run: RunSummary): string => {
    const point = trend.findLast(({ specHash }) => specHash === run.specHash);
    return point ? versionName(text, point.version) : text('portalQuality.runs.other-draft');
  };
  const columns: Column<RunSummary>[] = [
    {
      title: text('portal.label.started'),
      cell: ({ id, createdAt, startedBy }) => (
        <StartedCell to={link('run', { run: id })} at={createdAt} by={startedBy} />
      ),
    },
    {
      title: text('portalQuality.runs.tested'),
      cell: (run) => (
        <>
          {tested(run)}
          <PartOf partOf={run.partOf} branch={run.branch} />
          {run.environment !== gate.environment && (
            <p className="subtle small">{text('portalQuality.runs.environment', { environment: run.environment })}</p>
          )}
        </>
      ),
    },
    {
      title: text('portal.label.test-set'),
      cell: ({ testSet, wholeTestSet }) => (
        <>
          <Title testSet={testSet} />
          {!wholeTestSet && <p className="subtle small">{text('portalQuality.runs.chosen')}</p>}
        </>
      ),
    },
    { title: text('portal.label.state'), cell: ({ state, counts }) => <RunStateBadge state={state} counts={counts} /> },
    {
      title: text('portal.label.result'),
      cell: ({ counts, testSet, judges }) => (
        <ResultCell counts={counts} label={testSet} badge={<SimulatedJudges judges={judges} />} />
      ),
    },
  ];
  const start = (
    <div className="row top">
      <Action variant="tertiary" to={link('newMatrix', { service })}>
        {text('portalMatrix.compare')}
      </Action>
      <Action variant="secondary" needs="run" to={link('start', { service })}>
        {text('portal.services.start')}
      </Action>
    </div>
  );
  const empty = (
    <Empty level={3} title={text('portalQuality.runs.none')}>
      {text('portalQuality.runs.none-text')}
    </Empty>
  );
  return (
    <Section title={title} action={start}>
      <Paged query={query} empty={empty}>
        {(runs) => <DataTable label={title} columns={columns} rows={runs} keyOf={({ id }) => id} />}
      </Paged>
    </Section>
  );
}
