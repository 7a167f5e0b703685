import { PlusIcon } from '@navikt/aksel-icons';
import type { ReactNode } from 'react';
import type { Overview } from '#contracts';
import { useRead } from '../../shared/api/hooks.ts';
import { usePageLink } from '../../shared/pages.ts';
import { type Text, useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { IntervalHelp } from '../../shared/ui/interval.tsx';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { BuildingBlocks } from './building-blocks.tsx';
import { FirstSteps } from './first-steps.tsx';
import { isDraftPublished, Standing } from './standing.tsx';
import './services.css';

export function Services(): ReactNode {
  const text = useText();
  const link = usePageLink();
  const overview = useRead('/overview', {});
  const create = (
    <Action needs="manage" to={link('newService')}>
      <PlusIcon aria-hidden />
      {text('portal.new-service.title')}
    </Action>
  );
  return (
    <Page title={text('portal.nav.services')} lead={overview.data && summary(text, overview.data)} action={create}>
      <Loaded query={overview}>
        {(data) => (data.services.length > 0 ? <Standings {...data} /> : <FirstSteps />)}
      </Loaded>
    </Page>
  );
}

function Standings({ services, buildingBlocks }: Overview): ReactNode {
  return (
    <>
      <div className="stack">
        {services.map((standing) => (
          <Standing key={standing.service} {...standing} />
        ))}
        {services.some(({ latestRuns }) => latestRuns.length > 0) && <IntervalHelp />}
      </div>
      {buildingBlocks.length > 0 && <BuildingBlocks blocks={buildingBlocks} />}
    </>
  );
}

function summary(text: Text, { services }: Overview): string {
  if (services.length === 0) return text('portal.services.none');
  const drafts = services.filter((standing) => !isDraftPublished(standing));
  if (drafts.length === 0) return text('portal.services.all-published');
  const count = drafts.filter(({ draft }) => draft.verdict === 'pass').length;
  return count > 0 ? text('portal.services.ready', { count }) : text('portal.services.none-ready');
}
