import type { ReactNode } from 'react';
import type { Metric, WatchHistory } from '#contracts';
import { formatTime } from '#i18n';
import { type Text, useLanguage, useText } from '../../../shared/text.ts';
import { Grid, HEIGHT, scaleDownTo } from '../../../shared/ui/chart-grid.tsx';
import './watch.css';

export interface Point {
  at: string;
  pass: Metric;
  simulated: boolean;
  run?: string;
}

type Mark = WatchHistory['marks'][number];

interface Props {
  label: string;
  points: Point[];
  marks: Mark[];
  bar?: number;
  /** In milliseconds. */
  period: [from: number, to: number];
}

export function markName(text: Text, { kind, version = 0 }: Mark): string {
  return text(`portalWatch.mark.${kind}`, { version });
}

/** The days are not joined by a line, so that one with no result shows as a gap. */
export function TimeChart({ label, points, marks, bar, period: [from, to] }: Props): ReactNode {
  const text = useText();
  const language = useLanguage();
  const scored = points.flatMap(({ at, pass }) =>
    pass.estimate === null ? [] : { at, ...pass, estimate: pass.estimate },
  );
  const { ticks, y } = scaleDownTo(Math.min(bar ?? 1, ...scored.map(({ lower }) => lower)));
  const x = (at: string): string => `${(100 * (Math.min(Date.parse(at), to) - from)) / (to - from)}%`;
  const isDense = to - from > 100 * 86_400_000;
  return (
    <svg className="chart watch-chart figures" height={HEIGHT} role="img" data-dense={isDense}>
      <title>{label}</title>
      <Grid ticks={ticks} y={y} />
      {scored.map(({ at, lower, upper }) => (
        <line key={at} className="watch-interval" x1={x(at)} x2={x(at)} y1={y(lower)} y2={y(upper)} />
      ))}
      {bar && <line className="chart-bar" x1={0} x2="100%" y1={y(bar)} y2={y(bar)} />}
      {scored.map(({ at, estimate }) => (
        <circle key={at} cx={x(at)} cy={y(estimate)} r={isDense ? 0.5 : 2.5} />
      ))}
      {marks.map((mark, index) => (
        <g key={index} className="watch-mark" data-alarm={mark.alarm !== undefined}>
          <title>{markName(text, mark)}</title>
          <line x1={x(mark.at)} x2={x(mark.at)} y1={y(1) - 6} y2={y(ticks.at(-1) ?? 0)} />
          <text x={x(mark.at)} y={y(1) - 10} textAnchor="middle">
            {index + 1}
          </text>
        </g>
      ))}
      <text x={0} y={HEIGHT - 8}>
        {formatTime(language, from, 'date')}
      </text>
      <text x="100%" y={HEIGHT - 8} textAnchor="end">
        {formatTime(language, to, 'date')}
      </text>
    </svg>
  );
}
