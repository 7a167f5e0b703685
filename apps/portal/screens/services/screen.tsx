import { PlusIcon } from '@navikt/aksel-icons';
import type { ReactNode } from 'react';
import { Archive } from '../../shared/listing/archive.tsx';
import { usePageLink } from '../../shared/pages.ts';
import { type Text, useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { IntervalHelp } from '../../shared/ui/interval.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { Paged } from '../../shared/ui/paged.tsx';
import { Attention, useAttention } from './attention.tsx';
import { BuildingBlocks } from './building-blocks.tsx';
import { FailingWebhooks } from './failing-webhooks.tsx';
import { FirstSteps } from './first-steps.tsx';
import { isDraftPublished, ServiceCard } from './standing.tsx';
import { type LoadedOverview, useOverview } from './use-overview.ts';
import './services.css';

export function Services(): ReactNode {
  const text = useText();
  const link = usePageLink();
  const overview = useOverview();
  const attention = useAttention();
  const troubled = new Set(attention.data?.items.map(({ service }) => service));
  const lead = troubled.size > 0 ? text('portal.attention.lead') : overview.data && summary(text, overview.data);
  const blocks = overview.data?.buildingBlocks ?? [];
  const create = (
    <Action needs="manage" to={link('newService')}>
      <PlusIcon aria-hidden />
      {text('portal.new-service.title')}
    </Action>
  );
  return (
    <Page title={text('portal.nav.services')} lead={lead} action={create}>
      <Attention query={attention} />
      <FailingWebhooks />
      <Paged query={overview} empty={<FirstSteps />}>
        {(services) => (
          <>
            {services
              .toSorted((a, b) => Number(troubled.has(b.service)) - Number(troubled.has(a.service)))
              .map((standing) => (
                <ServiceCard key={standing.service} {...standing} />
              ))}
            {services.some(({ latestRuns }) => latestRuns.length > 0) && <IntervalHelp />}
          </>
        )}
      </Paged>
      <Archive kind="service" />
      {blocks.length > 0 && <BuildingBlocks blocks={blocks} />}
    </Page>
  );
}

function summary(text: Text, { items: services, nextCursor }: LoadedOverview): string | undefined {
  // No summary until every page is loaded, since it might be untrue of the rest.
  if (nextCursor) return undefined;
  if (services.length === 0) return text('portal.services.none');
  const drafts = services.filter((standing) => !isDraftPublished(standing));
  if (drafts.length === 0) return text('portal.services.all-published');
  const count = drafts.filter(({ draft }) => draft.verdict === 'pass').length;
  return count > 0 ? text('portal.services.ready', { count }) : text('portal.services.none-ready');
}
