import type { ReactNode } from 'react';
import type { KindResult, ParityView } from '#contracts';
import { formatShare } from '#i18n';
import { sum } from '#rules';
import type { Pages } from '../../../shared/api/hooks.ts';
import { useUrlState } from '../../../shared/state/url-state.ts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { OutcomeBadge } from '../../../shared/ui/badges.tsx';
import { DataTable } from '../../../shared/ui/data-table.tsx';
import { Empty } from '../../../shared/ui/loaded.tsx';
import { Section } from '../../../shared/ui/page.tsx';
import { Paged } from '../../../shared/ui/paged.tsx';
import { BothSides } from '../../comparison/both-sides.tsx';
import { CaseDrawer, CaseLink } from '../case/drawer.tsx';
import { CountFilter } from '../count-filter.tsx';

export function Pairs({
  run,
  query,
  kinds,
}: {
  run: string;
  query: Pages<ParityView>;
  kinds: KindResult[];
}): ReactNode {
  const text = useText();
  const language = useLanguage();
  const url = useUrlState();
  const choices = [
    { value: '', label: text('portal.label.all'), count: sum(kinds.map(({ differing }) => differing)) },
    ...kinds.map(({ variant, differing }) => ({
      value: variant,
      label: text('variants.kind', { variant }),
      count: differing,
    })),
  ];
  const resultOf = (passed: number): ReactNode =>
    Number.isInteger(passed) ? <OutcomeBadge outcome={passed ? 'passed' : 'failed'} /> : formatShare(language, passed);
  const sidesOf = (id: string): ReactNode => {
    const pair = query.data?.items.find((each) => each.case === id);
    return (
      pair && (
        <BothSides
          baseline={{ run, id: pair.original.case, title: text('variants.run.original') }}
          candidate={{ run, id, title: text('variants.kind', { variant: pair.variant }) }}
        />
      )
    );
  };
  const empty = (
    <Empty level={3} title={text('variants.run.no-pairs')}>
      {text('variants.run.no-pairs-hint')}
    </Empty>
  );
  return (
    <Section title={text('variants.run.pairs')} lead={text('variants.run.pairs-lead')}>
      <div data-size="sm">
        <CountFilter choices={choices} value={url.get('variant') ?? ''} onChange={(variant) => url.set({ variant })} />
      </div>
      <Paged query={query} empty={empty}>
        {(items) => (
          <DataTable
            label={text('variants.run.pairs')}
            rows={items}
            keyOf={(pair) => pair.case}
            columns={[
              {
                title: text('portalRuns.case.name'),
                cell: (pair) => <CaseLink id={pair.case} input={pair.input} erased={pair.erased} />,
              },
              { title: text('variants.column.kind'), cell: ({ variant }) => text('variants.kind', { variant }) },
              { title: text('variants.run.original'), cell: ({ original }) => resultOf(original.passed) },
              { title: text('variants.run.variant'), cell: ({ passed }) => resultOf(passed) },
            ]}
          />
        )}
      </Paged>
      <CaseDrawer list={query}>{sidesOf}</CaseDrawer>
    </Section>
  );
}
