import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useListing } from '../../shared/api/listings.ts';
import { About } from '../../shared/listing/about.tsx';
import { ArchivedNotice } from '../../shared/listing/archived-notice.tsx';
import { ListingDrawer } from '../../shared/listing/drawer.tsx';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import { ArchivedContext } from '../../shared/session.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { VERDICT_LOOKS } from '../../shared/ui/badges.tsx';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { DraftTab } from './draft-tab.tsx';
import { GateTab } from './gate/gate-tab.tsx';
import { nextStep } from './next-step.ts';
import { OptimiserTab } from './optimiser/optimiser-tab.tsx';
import { OverviewTab } from './overview-tab.tsx';
import { PublishDrawer } from './publish-drawer.tsx';
import { RunsTab } from './runs-tab.tsx';
import { isPublished, type Standing, type Tab, TABS, useStanding, useTabLink } from './standing.ts';
import { StepAction } from './step-action.tsx';
import { TestSetsTab } from './test-sets-tab.tsx';
import { VersionsTab } from './versions-tab.tsx';
import { useOpenAlarms } from './watch/alarms.tsx';
import { WatchTab } from './watch/watch-tab.tsx';
import './quality.css';

const CONTENTS: Record<Tab, (standing: Standing) => ReactNode> = {
  overview: OverviewTab,
  draft: DraftTab,
  'test-sets': TestSetsTab,
  gate: GateTab,
  runs: RunsTab,
  optimiser: OptimiserTab,
  versions: VersionsTab,
  watch: WatchTab,
};

export default function Quality(): ReactNode {
  const text = useText();
  const link = usePageLink();
  const tabLink = useTabLink();
  const service = usePathParam('service');
  const { '*': path } = useParams();
  const toPublish = useUrlState().get('publish');
  const query = useStanding(service);
  const { data } = query;
  const listing = useListing({ service });
  const isArchived = Boolean(listing?.archived);
  const open = TABS.find((tab) => tab === path) ?? 'overview';
  const Content = CONTENTS[open];
  const variant = ['draft', 'gate', 'optimiser', 'watch'].includes(open) ? 'secondary' : 'primary';

  return (
    <Page
      title={listing?.title ?? service}
      lead={
        <div className="stack">
          <About service={service} />
          {data && !isArchived && <DecisionSummary {...data} />}
        </div>
      }
      action={data && !isArchived && <StepAction step={nextStep(data)} standing={data} variant={variant} />}
      parent={{ to: link('services'), label: text('portal.nav.services') }}
    >
      <ArchivedNotice service={service} />
      <Loaded query={query}>
        {(standing) => (
          <ArchivedContext value={isArchived}>
            <nav className="tab-links quality-tabs" aria-label={text('portalQuality.tabs.label')}>
              {TABS.map((tab) => (
                <Link key={tab} to={tabLink(tab)} aria-current={tab === open && 'page'}>
                  {text(`portalQuality.tabs.${tab}`)}
                </Link>
              ))}
            </nav>
            <Content {...standing} />
            {toPublish && <PublishDrawer key={toPublish} specHash={toPublish} standing={standing} />}
          </ArchivedContext>
        )}
      </Loaded>
      <ListingDrawer service={service} />
    </Page>
  );
}

function DecisionSummary(standing: Standing): ReactNode {
  const text = useText();
  const { verdict } = standing.decision;
  const alarms = useOpenAlarms(standing.service).data?.items ?? [];
  // The gate speaks of its tests alone, and its pass must not stand above an alarm as if all were well.
  const isAlarmed = alarms.length > 0 && isPublished(standing);
  const { Icon, color } = VERDICT_LOOKS[isAlarmed ? 'fail' : verdict];
  const [answer, why] = isAlarmed
    ? [text('portalWatch.attention.own'), text('portalWatch.attention.own-why')]
    : [
        text(`portalQuality.answer.${isPublished(standing) ? 'published' : 'draft'}.${verdict}`),
        text(`portalQuality.step.${nextStep(standing).name}.why`),
      ];
  return (
    <output className="quality-answer">
      <Icon aria-hidden data-color={color} />
      <span>
        <b>{answer}</b> {why}
      </span>
    </output>
  );
}
