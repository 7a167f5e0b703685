import type { ReactNode } from 'react';
import type { DraftView, Page as ListPage, VersionSummary } from '#contracts';
import { useRead } from '../../shared/api/hooks.ts';
import { useTitles } from '../../shared/api/listings.ts';
import { useAllTestSets } from '../../shared/api/test-sets.ts';
import { combineQueries } from '../../shared/api/combine-queries.ts';
import { ArchivedNotice } from '../../shared/listing/archived-notice.tsx';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { type Text, useText } from '../../shared/text.ts';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { StartForm } from './start-form.tsx';
import './start.css';

export default function Start(): ReactNode {
  const text = useText();
  const link = usePageLink();
  const service = usePathParam('service');
  const label = useTitles('service')(service);
  const specHash = useUrlState().get('specHash');
  const query = combineQueries({
    draft: useRead('/services/:service/draft', { service }),
    versions: useRead('/services/:service/versions', { service, limit: 1000, withdrawn: 'include' }),
    judges: useRead('/services/:service/judges', { service, specHash }),
    gate: useRead('/services/:service/gate', { service }),
    linked: useRead('/services/:service/test-sets', { service }),
    all: useAllTestSets(),
    catalogue: useRead('/catalogue', {}),
  });
  return (
    <Page
      narrow
      title={text('portal.services.start')}
      lead={query.data && whatIsRun(text, query.data, specHash)}
      parent={{ to: link('quality', { service }), label }}
    >
      <ArchivedNotice service={service} />
      <Loaded query={query}>{(data) => <StartForm {...data} service={service} specHash={specHash} />}</Loaded>
    </Page>
  );
}

function whatIsRun(
  text: Text,
  { draft, versions }: { draft: DraftView; versions: ListPage<VersionSummary> },
  specHash?: string,
): string {
  const { version, withdrawal } = versions.items.find((each) => each.specHash === specHash) ?? {};
  if (version) return text(withdrawal ? 'statements.withdrawal.run' : 'portalQuality.start.lead.version', { version });
  return text(`portalQuality.start.lead.${!specHash || specHash === draft.specHash ? 'draft' : 'other'}`);
}
