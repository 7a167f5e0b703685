import { Table } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { JudgeStanding, Labeller } from '#contracts';
import { formatNumber } from '#i18n';
import { confusionRows } from '#rules';
import { useLanguage, useText } from '../../shared/text.ts';
import { IntervalBar } from '../../shared/ui/interval.tsx';
import '../../shared/review/review.css';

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
      <Table className="review-confusion" data-size="sm" data-color="neutral" aria-label={text('review.table.title')}>
        <thead>
          <tr>
            {(['labels', 'judge-pass', 'judge-fail'] as const).map((column) => (
              <th key={column} scope="col">
                {text(`review.table.${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {confusionRows(figures, madeBy).map(({ name, counts: [passed, failed] }) => (
            <tr key={name}>
              <th scope="row">{text(name)}</th>
              <td>{formatNumber(language, passed)}</td>
              <td>{formatNumber(language, failed)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}
