import type { ReactNode } from 'react';
import type { JudgeStanding, Labeller } from '#contracts';
import { formatNumber } from '#i18n';
import { confusionRows } from '#rules';
import { useLanguage, useText } from '../../shared/text.ts';
import { DataTable } from '../../shared/ui/data-table.tsx';
import { IntervalBar } from '../../shared/ui/interval.tsx';

interface Props {
  figures: NonNullable<JudgeStanding['modelLabelled']>;
  madeBy: Labeller;
}

export function Figures({ figures, madeBy }: Props): ReactNode {
  const text = useText();
  const language = useLanguage();
  const { estimate, lower, upper } = figures.kappa;
  return (
    <div className="columns">
      <div className="stack">
        {(['sensitivity', 'specificity'] as const).map((name) => (
          <div key={name} className="stack tight">
            <p className="subtle small">{text(`review.${name}`)}</p>
            <IntervalBar interval={figures[name]} />
          </div>
        ))}
        {estimate !== null && (
          <div className="stack tight">
            <p className="subtle small">{text('review.kappa')}</p>
            <p className="figures">{text('review.range', { estimate, lower, upper })}</p>
          </div>
        )}
      </div>
      <DataTable
        label={text('review.table.title')}
        rows={confusionRows(figures, madeBy)}
        keyOf={({ name }) => name}
        columns={[
          { title: text('review.table.labels'), cell: ({ name }) => text(name) },
          {
            title: text('review.table.judge-pass'),
            isNumber: true,
            cell: ({ counts }) => formatNumber(language, counts[0]),
          },
          {
            title: text('review.table.judge-fail'),
            isNumber: true,
            cell: ({ counts }) => formatNumber(language, counts[1]),
          },
        ]}
      />
    </div>
  );
}
