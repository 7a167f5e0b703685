import type { DecisionView, DraftView, GateView, RunSummary, Trend, VersionSummary } from '#contracts';
import { useRead } from '../../shared/api/hooks.ts';
import { together } from '../../shared/api/together.ts';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import type { Text } from '../../shared/text.ts';

export const TABS = ['overview', 'draft', 'test-sets', 'gate', 'runs', 'optimiser', 'versions'] as const;
export type Tab = (typeof TABS)[number];

/** What all the tabs know of the service. */
export interface Standing {
  service: string;
  draft: DraftView;
  decision: DecisionView;
  gate: GateView;
  trend: Trend['items'];
  testSets: string[];
  /** Newest first. */
  recentRuns: RunSummary[];
  published?: VersionSummary;
}

export function useStanding(service: string): ReturnType<typeof together<Standing>> {
  const { data, ...query } = together({
    draft: useRead('/services/:service/draft', { service }),
    decision: useRead('/services/:service/gate/decision', { service }),
    gate: useRead('/services/:service/gate', { service }),
    trend: useRead('/services/:service/trend', { service }),
    testSets: useRead('/services/:service/test-sets', { service }),
    runs: useRead('/eval-runs', { service, limit: 20 }),
    versions: useRead('/services/:service/versions', { service, limit: 1 }),
  });
  return {
    ...query,
    data: data && {
      service,
      draft: data.draft,
      decision: data.decision,
      gate: data.gate,
      trend: data.trend.items,
      testSets: data.testSets.items,
      recentRuns: data.runs.items,
      published: data.versions.items[0],
    },
  };
}

export function isPublished({ decision, published }: Standing): boolean {
  return decision.specHash === published?.specHash;
}

export function useTabLink(): (tab: Tab) => string {
  const page = usePageLink()('quality', { service: usePathParam('service') });
  return (tab) => (tab === 'overview' ? page : `${page}/${tab}`);
}

export function versionName(text: Text, version: number | null): string {
  return version === null ? text('portalQuality.the-draft') : text('portalQuality.version', { version });
}
