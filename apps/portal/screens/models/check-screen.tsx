import { ArrowsCirclepathIcon } from '@navikt/aksel-icons';
import type { ReactNode } from 'react';
import { type CheckedService, CheckVerdict, type ModelCheckView } from '#contracts';
import { formatNumber, formatShare, UNKNOWN } from '#i18n';
import { useRead, useWrite } from '../../shared/api/hooks.ts';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import { formatAmounts } from '../../shared/spending/amounts.ts';
import { useLanguage, useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Badge, type Look, VERDICT_LOOKS } from '../../shared/ui/badges.tsx';
import { type Column, DataTable } from '../../shared/ui/data-table.tsx';
import { IntervalBar, IntervalHelp } from '../../shared/ui/interval.tsx';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { Simulated } from '../../shared/ui/simulated.tsx';
import { Release } from './release.tsx';
import { UnderWay } from './under-way.tsx';
import '../../shared/spending/estimate.css';

const LOOKS: Record<CheckVerdict, Look> = {
  holds: VERDICT_LOOKS.pass,
  regresses: VERDICT_LOOKS.fail,
  inconclusive: VERDICT_LOOKS.inconclusive,
  untested: VERDICT_LOOKS['not-applicable'],
  running: { color: 'info', Icon: ArrowsCirclepathIcon },
};

export default function ModelCheck(): ReactNode {
  const text = useText();
  const link = usePageLink();
  const check = usePathParam('check');
  const query = useRead('/model-checks/:check', { check }, { pollWhile: ({ state }) => state === 'running' });
  const cancel = useWrite('POST /model-checks/:check/cancel', { check });
  const { candidate = '', current = '', state = 'running', conclusion } = query.data ?? {};
  const again = state !== 'running' && (
    <Action variant="secondary" to={link('newModelCheck', { candidate, current })}>
      {text('portalMatrix.check.again')}
    </Action>
  );
  return (
    <Page
      title={candidate ? text('portalMatrix.check.title', { candidate, current }) : text('portal.nav.models')}
      lead={<p aria-live="polite">{conclusion?.message}</p>}
      parent={{ to: link('models'), label: text('portal.nav.models') }}
      action={again}
    >
      <Loaded query={query}>
        {(data) => (
          <>
            <UnderWay {...data} needs="operate" cancel={cancel} />
            {state !== 'running' && <ReleaseOf model={candidate} />}
            {data.services.length > 0 && <Services {...data} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function ReleaseOf({ model }: { model: string }): ReactNode {
  const { data, isFetchedAfterMount } = useRead('/model-releases', {});
  const standing = data?.items.find((each) => each.model === model);
  return isFetchedAfterMount && standing && <Release standing={standing} />;
}

function Services({ candidate, current, services, totals, costs = [] }: ModelCheckView): ReactNode {
  const text = useText();
  const language = useLanguage();
  const columns: Column<CheckedService>[] = [
    {
      title: text('matrix.column.service'),
      cell: ({ tenant, service, simulated }) => (
        <div className="models-name">
          {service}
          <span className="subtle small">{tenant}</span>
          {simulated && <Simulated what="model" />}
        </div>
      ),
    },
    {
      title: text('matrix.column.verdict'),
      cell: ({ verdict, obstacle }) => (
        <div className="models-name">
          <Badge {...LOOKS[verdict]}>{text(`matrix.verdict.${verdict}`)}</Badge>
          {obstacle && <p className="subtle small">{obstacle.message}</p>}
        </div>
      ),
    },
    { title: text('matrix.column.cases'), cell: ({ cases }) => formatNumber(language, cases), isNumber: true },
    { title: current, cell: (each) => formatShare(language, each.current), isNumber: true },
    { title: candidate, cell: (each) => formatShare(language, each.candidate), isNumber: true },
    {
      title: text('matrix.column.difference', { model: current }),
      cell: ({ difference }) => (difference ? <IntervalBar interval={difference} reach={0.5} /> : UNKNOWN),
    },
  ];
  const figures = CheckVerdict.options
    .filter((verdict) => totals[verdict] > 0)
    .map((verdict) => [text(`matrix.verdict.${verdict}`), formatNumber(language, totals[verdict])]);
  if (costs.length > 0) figures.push([text('spending.estimate.cost'), formatAmounts(language, costs)]);
  return (
    <div className="stack">
      <dl className="estimate-figures">
        {figures.map(([name, figure]) => (
          <div key={name}>
            <dt className="subtle small">{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <DataTable
        label={text('portal.nav.services')}
        columns={columns}
        rows={services}
        keyOf={({ tenant, service }) => `${tenant}/${service}`}
      />
      <IntervalHelp />
    </div>
  );
}
