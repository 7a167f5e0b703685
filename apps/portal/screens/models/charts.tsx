import type { ReactNode } from 'react';
import type { MatrixSide } from '#contracts';
import { formatAmount, formatDuration, formatShare } from '#i18n';
import { perThousand } from '#rules';
import { useLanguage, useText } from '../../shared/text.ts';
import { Grid, HEIGHT, scaleDownTo } from '../../shared/ui/chart-grid.tsx';
import { Section } from '../../shared/ui/page.tsx';
import './models.css';

export function Charts({ sides }: { sides: MatrixSide[] }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const currency = sides.find(({ cost }) => cost)?.cost?.currency;
  if (!sides.some(({ metrics }) => metrics.pass?.n)) return null;
  return (
    <div className="stack">
      <div className="columns">
        {currency && (
          <Chart
            title={text('portalMatrix.chart.cost')}
            axis={text('matrix.column.cost')}
            sides={sides}
            valueOf={({ cost }) => (cost?.currency === currency && !cost.partial ? perThousand(cost).amount : null)}
            format={(amount) => formatAmount(language, { amount, currency })}
          />
        )}
        <Chart
          title={text('portalMatrix.chart.time')}
          axis={text('matrix.column.time')}
          sides={sides}
          valueOf={({ answerMs }) => answerMs}
          format={(ms) => formatDuration(language, ms)}
        />
      </div>
      <p className="prose subtle small">{text('portalMatrix.chart.legend')}</p>
    </div>
  );
}

interface Props {
  title: string;
  axis: string;
  sides: MatrixSide[];
  valueOf: (side: MatrixSide) => number | null;
  format: (value: number) => string;
}

/** A dot holds its model's number, since names would overlap. */
function Chart({ title, axis, sides, valueOf, format }: Props): ReactNode {
  const language = useLanguage();
  const text = useText();
  const marks = sides.flatMap((side, index) => {
    const [value, { estimate = null, lower = 0, upper = 1 } = {}] = [valueOf(side), side.metrics.pass];
    if (value === null || estimate === null) return [];
    const words = `${side.model}: ${formatShare(language, estimate)}, ${format(value)}`;
    return [{ place: index + 1, value, estimate, lower, upper, words, passes: side.gate.verdict === 'pass' }];
  });
  const left = sides.filter((_, index) => !marks.some(({ place }) => place === index + 1)).map(({ model }) => model);
  const scale = scaleDownTo(Math.min(...marks.map(({ lower }) => lower)));
  const end = 2 * roundedUp(0.55 * Math.max(...marks.map(({ value }) => value), 0) || 1);
  const x = (value: number): string => `${(100 * value) / end}%`;
  return (
    <Section panel title={title}>
      <svg className="chart models-chart figures" height={HEIGHT} role="img">
        <title>{[title, ...marks.map(({ words }) => words)].join('. ')}</title>
        <Grid {...scale} />
        {(['start', 'middle', 'end'] as const).map((anchor, place) => (
          <text key={anchor} x={`${50 * place}%`} y={HEIGHT - 4} textAnchor={anchor} data-halfway={place === 1}>
            {place === 0 ? 0 : format((end * place) / 2)}
          </text>
        ))}
        {marks.map(({ place, value, lower, upper }) => (
          <rect key={place} x={x(value)} y={scale.y(upper)} width={8} height={scale.y(lower) - scale.y(upper)} rx={4} />
        ))}
        {marks.map(({ place, value, estimate, words, passes }) => (
          <g key={place} data-passes={passes}>
            <title>{words}</title>
            <circle cx={x(value)} cy={scale.y(estimate)} r={10} />
            <text x={x(value)} y={scale.y(estimate)} textAnchor="middle" dominantBaseline="central">
              {place}
            </text>
          </g>
        ))}
      </svg>
      <p className="models-axis subtle small">{axis}</p>
      {left.length > 0 && <p className="small">{text('portalMatrix.chart.left-out', { models: left.join(', ') })}</p>}
    </Section>
  );
}

/** To one significant digit. */
function roundedUp(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value));
  return Math.ceil(value / unit) * unit;
}
