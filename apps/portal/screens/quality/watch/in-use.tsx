import type { ReactNode } from 'react';
import { formatShare } from '#i18n';
import { DAY_MS, listsBy } from '#rules';
import { combineQueries } from '../../../shared/api/combine-queries.ts';
import { useRead } from '../../../shared/api/hooks.ts';
import { useTitles } from '../../../shared/api/listings.ts';
import { usePageLink } from '../../../shared/pages.ts';
import { useUrlState } from '../../../shared/state/url-state.ts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { ChoiceField } from '../../../shared/ui/choice-field.tsx';
import { type Column, DataTable } from '../../../shared/ui/data-table.tsx';
import { Fold } from '../../../shared/ui/fold.tsx';
import { IntervalBar } from '../../../shared/ui/interval.tsx';
import { Section } from '../../../shared/ui/page.tsx';
import { ProblemAlert } from '../../../shared/ui/problem.tsx';
import { Simulated } from '../../../shared/ui/simulated.tsx';
import { TextLink } from '../../../shared/ui/text-link.tsx';
import { Time } from '../../../shared/ui/time.tsx';
import { clustersOf, type Point, TimeChart } from './time-chart.tsx';

const PERIODS = ['30', '90', '365'] as const;

/** The quality over time. Nothing for a service that has never been watched. */
export function InUse({ service }: { service: string }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const titleOf = useTitles('testSet');
  const days = PERIODS.find((each) => each === url.get('days')) ?? '90';
  const { data, error } = combineQueries({
    watch: useRead('/services/:service/watch', { service }),
    history: useRead('/services/:service/watch/history', { service, days }, { keepPrevious: true }),
  });
  if (!data?.watch.revision) return <ProblemAlert error={error} />;
  const { watch, history } = data;
  const live = history.live.map(({ day, ...point }) => ({ ...point, at: `${day}T12:00:00Z` }));
  const first = Math.min(...[...live, ...history.tests, ...history.marks].map(({ at }) => Date.parse(at)));
  const to = Date.parse(history.to) + DAY_MS / 2;
  const shared = { marks: history.marks, period: [Math.min(first - DAY_MS, to - 7 * DAY_MS), to] as [number, number] };
  return (
    <Section
      title={text('portalWatch.history.title')}
      lead={text('portalWatch.history.lead')}
      action={
        <ChoiceField
          label={text('portalWatch.history.period')}
          choices={PERIODS.map((each) => [each, text('portalWatch.history.days', { days: Number(each) })])}
          value={days}
          onChange={(chosen) => url.set({ days: chosen }, { replace: true })}
        />
      }
    >
      {live.length + history.tests.length === 0 && <p className="subtle">{text('portalWatch.history.none')}</p>}
      {live.length > 0 && (
        <Series {...shared} title={text('portalWatch.live.title')} points={live} bar={watch.live?.min} />
      )}
      {[...listsBy(history.tests, ({ testSet }) => testSet)].map(([testSet, points]) => (
        <Series
          key={testSet}
          {...shared}
          title={text('portalWatch.history.tests', { testSet: titleOf(testSet) })}
          points={points}
        />
      ))}
      {live.length + history.tests.length > 0 && <Marks {...shared} />}
    </Section>
  );
}

type SeriesProps = { title: string } & Omit<Parameters<typeof TimeChart>[0], 'label'>;

function Series({ title, ...chart }: SeriesProps): ReactNode {
  const text = useText();
  const language = useLanguage();
  const link = usePageLink();
  const { points, bar } = chart;
  const columns: Column<Point>[] = [
    {
      title: text('portalWatch.history.day'),
      cell: ({ at, run }) => {
        const day = <Time at={at} parts="date" />;
        return run ? <TextLink to={link('run', { run })}>{day}</TextLink> : day;
      },
    },
    { title: text('portalQuality.trend.share'), cell: ({ pass }) => <IntervalBar interval={pass} mark={bar} /> },
    { title: text('portalWatch.history.scored'), cell: ({ pass }) => pass.n, isNumber: true },
    { title: text('portalWatch.history.missing'), cell: ({ pass }) => pass.missing, isNumber: true },
  ];
  return (
    <Section
      panel
      level={3}
      title={title}
      action={points.some(({ simulated }) => simulated) && <Simulated what="results" />}
    >
      <TimeChart {...chart} label={text('portalWatch.history.chart', { title })} />
      <div className="stack tight">
        {bar && <p className="subtle small">{text('portalWatch.history.bar', { min: formatShare(language, bar) })}</p>}
        <Fold title={text('portalQuality.trend.table')}>
          <DataTable label={title} columns={columns} rows={points.toReversed()} keyOf={({ at }) => at} />
        </Fold>
      </div>
    </Section>
  );
}

function Marks({ marks, period: [from, to] }: Pick<SeriesProps, 'marks' | 'period'>): ReactNode {
  const text = useText();
  if (marks.length === 0) return null;
  return (
    <ol type="A" className="watch-marks small" aria-label={text('portalWatch.history.marks')}>
      {clustersOf(marks, to - from).map((cluster) => (
        <li key={cluster.letter}>
          {cluster.marks.map(({ at, kind, version = 0 }, index) => (
            <p key={index}>
              <Time at={at} parts="date" />: {text(`portalWatch.mark.${kind}`, { version })}
            </p>
          ))}
        </li>
      ))}
    </ol>
  );
}
