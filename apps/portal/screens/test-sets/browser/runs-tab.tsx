import type { ReactNode } from 'react';
import type { RunSummary } from '#contracts';
import { formatNumber } from '#i18n';
import { usePages } from '../../../shared/api/hooks.ts';
import { Title } from '../../../shared/listing/title.tsx';
import { usePageLink } from '../../../shared/pages.ts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { Action } from '../../../shared/ui/action.tsx';
import { RunStateBadge } from '../../../shared/ui/badges.tsx';
import { type Column, DataTable } from '../../../shared/ui/data-table.tsx';
import { Empty } from '../../../shared/ui/loaded.tsx';
import { Paged } from '../../../shared/ui/paged.tsx';
import { PartOf } from '../../../shared/ui/part-of.tsx';
import { ResultCell, StartedCell } from '../../../shared/ui/run-cells.tsx';

export function RunsTab({ testSet }: { testSet: string }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const link = usePageLink();
  const query = usePages('/eval-runs', { testSet, limit: 20 });
  const columns: Column<RunSummary>[] = [
    {
      title: text('portal.label.started'),
      cell: ({ id, createdAt }) => <StartedCell to={link('run', { run: id })} at={createdAt} />,
    },
    {
      title: text('portal.label.service'),
      cell: ({ service, branch }) => (
        <>
          <Title service={service} />
          <PartOf branch={branch} />
        </>
      ),
    },
    {
      title: text('portalTestSets.version'),
      cell: ({ wholeTestSet, provenance: { testSetVersion: version } }) =>
        wholeTestSet ? formatNumber(language, version) : text('portalTestSets.runs.part', { version }),
    },
    { title: text('portal.label.state'), cell: ({ state, counts }) => <RunStateBadge state={state} counts={counts} /> },
    {
      title: text('portal.label.result'),
      cell: ({ counts, service }) => <ResultCell counts={counts} label={service} />,
    },
  ];
  const empty = (
    <Empty
      title={text('portalTestSets.runs.none')}
      action={
        <Action variant="secondary" to={link('services')}>
          {text('portal.not-found.action')}
        </Action>
      }
    >
      {text('portalTestSets.runs.none-hint')}
    </Empty>
  );
  return (
    <Paged query={query} empty={empty}>
      {(runs) => (
        <DataTable label={text('portalTestSets.tab.runs')} columns={columns} rows={runs} keyOf={({ id }) => id} />
      )}
    </Paged>
  );
}
