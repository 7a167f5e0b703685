import type { ReactNode } from 'react';
import { CaseChange, type CaseComparison } from '#contracts';
import type { Pages } from '../../shared/api/hooks.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { type Text, useText } from '../../shared/text.ts';
import { Badge } from '../../shared/ui/badges.tsx';
import { DataTable } from '../../shared/ui/data-table.tsx';
import { Empty } from '../../shared/ui/loaded.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { Paged } from '../../shared/ui/paged.tsx';
import { Paragraphs } from '../../shared/ui/paragraphs.tsx';
import { CaseDrawer, CaseLink } from '../run/case/drawer.tsx';
import { CountFilter } from '../run/count-filter.tsx';
import { BothSides } from './both-sides.tsx';
import { CHANGE_LOOKS } from './looks.ts';
import type { Comparison } from './use-comparison.ts';

export function Cases({ query, comparison }: { query: Pages<Comparison>; comparison: Comparison }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const { counts, baseline, candidate } = comparison;
  const shown = url.oneOf('change', CaseChange.options) ?? '';
  const choices = [
    { value: '', label: text('portal.label.all'), count: Object.values(counts).reduce((sum, n) => sum + n) },
    ...CaseChange.options
      .filter((change) => counts[change] > 0 || change === 'regressed' || change === shown)
      .map((change) => ({ value: change, label: text(`comparisons.change.${change}`), count: counts[change] })),
  ];
  const empty = (
    <Empty level={3} title={text('portalRuns.filter.no-match')}>
      {text('portalRuns.filter.try-another')}
    </Empty>
  );
  return (
    <Section title={text('portalRuns.comparison.cases')} lead={text('portalRuns.comparison.worst-first')}>
      <div data-size="sm">
        <CountFilter choices={choices} value={shown} onChange={(change) => url.set({ change })} />
      </div>
      <Paged query={query} empty={empty}>
        {(items) => <CaseTable cases={items} />}
      </Paged>
      <CaseDrawer list={query}>
        {(id) => (
          <BothSides
            baseline={{ id, run: baseline.run, title: text('portalRuns.comparison.baseline') }}
            candidate={{ id, run: candidate.run, title: text('portalRuns.comparison.candidate') }}
          />
        )}
      </CaseDrawer>
    </Section>
  );
}

function CaseTable({ cases }: { cases: CaseComparison[] }): ReactNode {
  const text = useText();
  return (
    <div className="comparison-cases">
      <DataTable
        label={text('portalRuns.comparison.cases')}
        rows={cases}
        keyOf={(each) => each.case}
        columns={[
          {
            title: text('portalRuns.case.name'),
            cell: (each) => <CaseLink id={each.case} input={each.input} erased={each.erased} />,
          },
          {
            title: text('portalRuns.comparison.change'),
            cell: ({ change, differences }) => (
              <div className="stack tight">
                <Badge {...CHANGE_LOOKS[change]}>{text(`comparisons.change.${change}`)}</Badge>
                <Paragraphs of={differences} className="subtle small" />
              </div>
            ),
          },
          { title: text('portalRuns.comparison.baseline'), cell: ({ baseline }) => tallyOf(text, baseline) },
          { title: text('portalRuns.comparison.candidate'), cell: ({ candidate }) => tallyOf(text, candidate) },
        ]}
      />
    </div>
  );
}

function tallyOf(text: Text, tally: CaseComparison['baseline']): string {
  if (!tally) return text('portalRuns.comparison.not-run');
  if (tally.scored === 0) return text('portalRuns.comparison.no-result');
  if (tally.total === 1) return text(tally.passed > 0 ? 'runs.outcome.passed' : 'runs.outcome.failed');
  return text('portal.passed-of', tally);
}
