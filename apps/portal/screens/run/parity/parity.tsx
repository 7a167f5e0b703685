import type { ReactNode } from 'react';
import { type KindResult, ParityQuery, type RunView, USUAL_PARITY_MARGIN } from '#contracts';
import { formatNumber, formatShare } from '#i18n';
import { usePages } from '../../../shared/api/hooks.ts';
import { usePageLink } from '../../../shared/pages.ts';
import { useUrlState } from '../../../shared/state/url-state.ts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { Badge, VERDICT_LOOKS } from '../../../shared/ui/badges.tsx';
import { ChoiceField } from '../../../shared/ui/choice-field.tsx';
import { DataTable } from '../../../shared/ui/data-table.tsx';
import { IntervalBar, IntervalHelp } from '../../../shared/ui/interval.tsx';
import { Empty, Loaded } from '../../../shared/ui/loaded.tsx';
import { Section } from '../../../shared/ui/page.tsx';
import { TextLink } from '../../../shared/ui/text-link.tsx';
import { PAGE_SIZE } from '../case/drawer.tsx';
import { Pairs } from './pairs.tsx';

const MARGINS = [0.05, USUAL_PARITY_MARGIN, 0.2];
const LOOKS = { within: VERDICT_LOOKS.pass, outside: VERDICT_LOOKS.fail, unsettled: VERDICT_LOOKS.inconclusive };

export function Parity({ run }: { run: RunView }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const link = usePageLink();
  const margin = ParityQuery.shape.margin.safeParse(url.get('margin')).data ?? USUAL_PARITY_MARGIN;
  const query = usePages('/eval-runs/:run/parity', {
    run: run.id,
    margin,
    variant: url.get('variant'),
    limit: PAGE_SIZE,
  });
  const margins = [...new Set([...MARGINS, margin])].sort((a, b) => a - b);
  return (
    <Loaded query={query}>
      {({ kinds }) =>
        kinds.length === 0 ? (
          <Empty title={text('variants.run.none')}>
            {text('variants.run.make')}{' '}
            <TextLink to={link('testSet', { testSet: run.testSet })}>{text('variants.run.to-test-set')}</TextLink>
          </Empty>
        ) : (
          <div className="stack loose">
            <Section title={text('variants.run.title')} lead={text('variants.run.lead')}>
              <div className="row" data-size="sm">
                <ChoiceField
                  label={text('variants.run.margin')}
                  choices={margins.map((each) => [String(each), text('variants.run.points', { points: each * 100 })])}
                  value={String(margin)}
                  onChange={(chosen) => url.set({ margin: chosen })}
                />
              </div>
              <Kinds kinds={kinds} margin={margin} />
              <p className="subtle small prose">{text('variants.run.needed', { points: margin * 100 })}</p>
              <IntervalHelp />
            </Section>
            <Pairs run={run.id} query={query} kinds={kinds} />
          </div>
        )
      }
    </Loaded>
  );
}

function Kinds({ kinds, margin }: { kinds: KindResult[]; margin: number }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const reach =
    1.2 * Math.max(margin, ...kinds.flatMap(({ difference: { n, lower, upper } }) => (n > 0 ? [-lower, upper] : [])));
  const figure = (name: 'originals' | 'variants' | 'groups' | 'needed', cell: (kind: KindResult) => string) =>
    ({ title: text(`variants.column.${name}`), cell, isNumber: true }) as const;
  return (
    <DataTable
      label={text('variants.run.title')}
      rows={kinds}
      keyOf={({ variant }) => variant}
      columns={[
        {
          title: text('variants.column.kind'),
          cell: ({ variant, standing, withoutOriginal: count, difference: { missing } }) => (
            <div className="stack tight">
              <span>{text('variants.kind', { variant })}</span>
              <div>
                <Badge {...LOOKS[standing]}>{text(`variants.standing.${standing}`)}</Badge>
              </div>
              {missing > 0 && <p className="subtle small">{text('portal.services.missing', { count: missing })}</p>}
              {count > 0 && <p className="subtle small">{text('variants.remedy.find-originals', { count })}</p>}
            </div>
          ),
        },
        figure('originals', ({ originals }) => formatShare(language, originals)),
        figure('variants', ({ variants }) => formatShare(language, variants)),
        {
          title: text('variants.column.difference'),
          cell: ({ difference }) => <IntervalBar interval={difference} reach={reach} />,
        },
        figure('groups', ({ difference }) => formatNumber(language, difference.n)),
        figure('needed', ({ groupsNeeded }) => formatNumber(language, groupsNeeded)),
      ]}
    />
  );
}
