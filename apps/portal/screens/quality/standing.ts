import type { DecisionView, DraftView, GateView, ModelWarning, RunSummary, Trend, VersionSummary } from '#contracts';
import { useRead } from '../../shared/api/hooks.ts';
import { combineQueries } from '../../shared/api/combine-queries.ts';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import type { Text } from '../../shared/text.ts';

export const TABS = ['overview', 'draft', 'test-sets', 'gate', 'runs', 'optimiser', 'versions', 'watch'] as const;
export type Tab = (typeof TABS)[number];

export interface Standing {
  service: string;
  draft: DraftView;
  decision: DecisionView;
  gate: GateView;
  trend: Trend['items'];
  testSets: string[];
  /** Newest first. */
  recentRuns: RunSummary[];
  /** The draft's runs, read separately so that the runs of a matrix or an optimisation cannot crowd them out. */
  draftRuns: RunSummary[];
  /** The version in use. */
  published?: VersionSummary;
  warnings: ModelWarning[];
}

export function useStanding(service: string): ReturnType<typeof combineQueries<Standing>> {
  const draft = useRead('/services/:service/draft', { service });
  const specHash = draft.data?.specHash;
  const { data, ...query } = combineQueries({
    draft,
    decision: useRead('/services/:service/gate/decision', { service }),
    gate: useRead('/services/:service/gate', { service }),
    trend: useRead('/services/:service/trend', { service }),
    testSets: useRead('/services/:service/test-sets', { service }),
    runs: useRead('/eval-runs', { service, mainOnly: true, limit: 20 }),
    draftRuns: useRead(
      '/eval-runs',
      { service, specHash, mainOnly: true, limit: 20 },
      { enabled: !!specHash, keepPrevious: true },
    ),
    warnings: useRead('/model-warnings', { service }),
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
      draftRuns: data.draftRuns.items.filter((run) => run.specHash === specHash),
      published: data.versions.items[0],
      warnings: data.warnings.items,
    },
  };
}

export function isPublished({ decision, published }: Standing): boolean {
  return decision.specHash === published?.specHash;
}

/** The draft's runs that were interrupted or failed, where nobody has since continued them, or changed or run the test set. */
export function stoppedRuns({ draftRuns, testSets, decision }: Standing): RunSummary[] {
  const whole = draftRuns.filter((run) => run.wholeTestSet && run.environment === decision.environment);
  const isBehind = ({ testSet, provenance }: RunSummary): boolean =>
    decision.testSets.some((each) => each.testSet === testSet && each.version > provenance.testSetVersion);
  return testSets
    .flatMap((testSet) => whole.find((run) => run.testSet === testSet) ?? [])
    .filter((run) => (run.state === 'interrupted' || run.state === 'failed') && !isBehind(run));
}

export function useTabLink(): (tab: Tab) => string {
  const page = usePageLink()('quality', { service: usePathParam('service') });
  return (tab) => (tab === 'overview' ? page : `${page}/${tab}`);
}

export function versionName(text: Text, version: number | null, isWithdrawn = false): string {
  const name = version === null ? text('portalQuality.the-draft') : text('portalQuality.version', { version });
  return isWithdrawn ? text('statements.withdrawn', { name }) : name;
}

/** What the gate compared with. That may be a withdrawn version, and so another than the one in use. */
export function baselineHash({
  trend,
  decision,
  published,
}: Pick<Standing, 'trend' | 'decision' | 'published'>): string | undefined {
  return (trend.find(({ version }) => version !== null && version === decision.baselineVersion) ?? published)?.specHash;
}
