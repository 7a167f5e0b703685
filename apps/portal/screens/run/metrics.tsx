import { type ReactNode, useState } from 'react';
import { isFinal, type RunView } from '#contracts';
import { explain, formatNumber, UNKNOWN } from '#i18n';
import { classIn, evaluatorLabel } from '#rules';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useLanguage, useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { type Column, DataTable } from '../../shared/ui/data-table.tsx';
import { IntervalBar, IntervalHelp } from '../../shared/ui/interval.tsx';
import { Empty } from '../../shared/ui/loaded.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { Classes } from './classes.tsx';
import { NO_FILTER } from './filter.ts';
import { type Group, GROUPINGS, groupName, groupsOf } from './groups.ts';

const FIRST_GROUPS = 10;

interface Row {
  key: string;
  name: ReactNode;
  metric: RunView['metrics'][string];
}

export function Metrics({ run }: { run: RunView }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const rows = passFirst(run.metrics)
    .filter(([name, { n, missing }]) => n + missing > 0 && !classIn(name))
    .map(([key, metric]) => ({
      key,
      name: explain(language, evaluatorLabel(key)),
      metric,
    }));
  if (rows.length === 0) {
    return (
      <Empty title={text('portalRuns.metrics.none')}>
        {text(isFinal(run.state) ? 'portalRuns.metrics.stopped' : 'portalRuns.metrics.coming')}
      </Empty>
    );
  }
  return (
    <div className="stack loose">
      <Section title={text('portalRuns.metrics.title')} lead={text('portalRuns.metrics.lead')}>
        <MetricTable label={text('portalRuns.metrics.title')} heading={text('portalRuns.metrics.name')} rows={rows} />
        <IntervalHelp />
      </Section>
      {run.confusion && <Classes run={run} confusion={run.confusion} />}
      {GROUPINGS.map((by) => (
        <Groups key={by} by={by} groups={groupsOf(run, by)} />
      ))}
    </div>
  );
}

export function passFirst<Figure>(metrics: Record<string, Figure>): [string, Figure][] {
  return Object.entries(metrics).sort(([a], [b]) => Number(b === 'pass') - Number(a === 'pass'));
}

function Groups({ by, groups }: { by: Group['by']; groups: Group[] }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const [showsAll, setShowsAll] = useState(false);
  const nameOf = (group: Group): ReactNode => (
    <TextLink
      to={url.linkWith({ ...NO_FILTER, view: 'answers', [by]: group.value })}
      onClick={() => document.getElementById('run-answers')?.focus()}
    >
      {groupName(text, group)}
    </TextLink>
  );
  const rows = groups
    .flatMap((group) =>
      group.metrics.pass ? { key: group.value, name: nameOf(group), metric: group.metrics.pass } : [],
    )
    .sort((a, b) => (a.metric.estimate ?? 0) - (b.metric.estimate ?? 0));
  if (rows.length === 0) return null;

  const title = text(`portalRuns.group.${by}.title`);
  return (
    <Section title={title} lead={text('portalRuns.group.lead')}>
      <MetricTable
        label={title}
        heading={text(`portalRuns.group.${by}.name`)}
        rows={showsAll ? rows : rows.slice(0, FIRST_GROUPS)}
      />
      {rows.length > FIRST_GROUPS && (
        <Action variant="secondary" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? text('portalRuns.show-less') : text('portalRuns.group.show-all', { total: rows.length })}
        </Action>
      )}
    </Section>
  );
}

function MetricTable({ label, heading, rows }: { label: string; heading: string; rows: Row[] }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const counted = (count: 'n' | 'missing'): Column<Row> => ({
    title: text(`portalRuns.metrics.${count}`),
    cell: ({ metric }) => formatNumber(language, metric[count]),
    isNumber: true,
  });
  const columns: Column<Row>[] = [
    { title: heading, cell: ({ name }) => name },
    {
      title: text('portal.label.result'),
      cell: ({ metric }) => (metric.n > 0 ? <IntervalBar interval={metric} /> : UNKNOWN),
    },
    counted('n'),
    counted('missing'),
  ];
  return (
    <div className="run-metrics">
      <DataTable label={label} columns={columns} rows={rows} keyOf={({ key }) => key} />
    </div>
  );
}
