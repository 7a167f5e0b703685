import type { ReactNode } from 'react';
import type { Rule } from '#contracts';
import { formatShare } from '#i18n';
import { useTitles } from '../../../shared/api/listings.ts';
import { usePageLink } from '../../../shared/pages.ts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { Action } from '../../../shared/ui/action.tsx';
import { type Column, DataTable } from '../../../shared/ui/data-table.tsx';
import { Fold } from '../../../shared/ui/fold.tsx';
import { IntervalBar } from '../../../shared/ui/interval.tsx';
import { Empty } from '../../../shared/ui/loaded.tsx';
import { Section } from '../../../shared/ui/page.tsx';
import { Simulated } from '../../../shared/ui/simulated.tsx';
import { TextLink } from '../../../shared/ui/text-link.tsx';
import { type Standing, versionName } from '../standing.ts';
import { Chart, type Point } from './chart.tsx';

export function Trend({ service, trend, gate }: Standing): ReactNode {
  const text = useText();
  const link = usePageLink();
  const testSets = [...new Set(trend.flatMap(({ latestRuns }) => latestRuns.map(({ testSet }) => testSet)))].sort();
  const pointsOf = (testSet: string): Point[] =>
    trend.map(({ version, withdrawn, latestRuns }) => ({
      version,
      withdrawn,
      run: latestRuns.find((run) => run.testSet === testSet),
    }));
  return (
    <Section
      title={text('portalQuality.trend.title')}
      lead={text('portalQuality.trend.lead')}
      action={
        testSets.length > 0 && (
          <Action variant="secondary" needs="run" to={link('start', { service })}>
            {text('portal.services.start')}
          </Action>
        )
      }
    >
      {testSets.length > 0 ? (
        <div className="columns quality-trends">
          {testSets.map((testSet) => (
            <SetTrend key={testSet} testSet={testSet} points={pointsOf(testSet)} bar={barOf(gate.rules, testSet)} />
          ))}
        </div>
      ) : (
        <Empty level={3} title={text('portalQuality.trend.none')}>
          {text('portalQuality.trend.none-text')}
        </Empty>
      )}
    </Section>
  );
}

/** The highest blocking threshold on what the chart shows, which is the pass rate of the whole set. */
function barOf(rules: Rule[], testSet: string): number | undefined {
  const bars = rules
    .filter((rule) => rule.testSet === testSet && rule.metric === 'pass')
    .filter(({ advisory, split, tag, language }) => !(advisory || split || tag || language))
    .flatMap((rule) => (rule.kind === 'threshold' ? rule.min : []));
  return bars.length > 0 ? Math.max(...bars) : undefined;
}

function SetTrend({ testSet, points, bar }: { testSet: string; points: Point[]; bar?: number }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const language = useLanguage();
  const known = points.filter(({ run }) => run);
  const [latest, before] = known.toReversed();
  const title = useTitles('testSet')(testSet);
  const columns: Column<Point>[] = [
    {
      title: text('portalQuality.trend.version'),
      cell: ({ version, withdrawn }) => versionName(text, version, withdrawn),
    },
    { title: text('portal.label.result'), cell: (point) => <Passed {...point} /> },
    {
      title: text('portalQuality.trend.share'),
      cell: ({ run }) => run?.metrics.pass && <IntervalBar interval={run.metrics.pass} mark={bar} />,
    },
  ];
  return (
    <Section panel level={3} title={title}>
      <div className="row spread top">
        {latest && (
          <div className="row">
            <span className="quality-strong">{versionName(text, latest.version, latest.withdrawn)}</span>
            <Passed {...latest} />
          </div>
        )}
        {latest?.run && before?.run && before.version && (
          <TextLink to={link('comparison', { run: latest.run.id, baseline: before.run.id })}>
            {text('portalQuality.trend.compare', { version: before.version })}
          </TextLink>
        )}
      </div>
      <Chart points={points} bar={bar} label={text('portalQuality.trend.chart', { testSet })} />
      <div className="stack tight">
        {bar && <p className="subtle small">{text('portalQuality.trend.bar', { min: formatShare(language, bar) })}</p>}
        {new Set(known.map(({ run }) => run?.testSetVersion)).size > 1 && (
          <p className="subtle small">{text('portalQuality.trend.changed')}</p>
        )}
        <Fold title={text('portalQuality.trend.table')}>
          <DataTable
            label={testSet}
            columns={columns}
            rows={points.toReversed()}
            keyOf={({ version }) => version ?? 0}
          />
        </Fold>
      </div>
    </Section>
  );
}

function Passed({ run }: Point): ReactNode {
  const text = useText();
  const link = usePageLink();
  if (!run) return <span className="subtle">{text('portalQuality.trend.not-run')}</span>;
  const { passed, failed, total } = run.counts;
  const missing = total - passed - failed;
  return (
    <div className="row">
      <TextLink to={link('run', { run: run.id })}>{text('portal.passed-of', { passed, total })}</TextLink>
      {run.simulatedJudge && <Simulated />}
      {missing > 0 && <span className="subtle small">{text('portal.services.missing', { count: missing })}</span>}
    </div>
  );
}
