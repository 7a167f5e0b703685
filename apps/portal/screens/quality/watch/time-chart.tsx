import type { ReactNode } from 'react';
import type { Metric, WatchHistory } from '#contracts';
import { formatTime } from '#i18n';
import { DAY_MS } from '#rules';
import { useLanguage } from '../../../shared/text.ts';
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

/** Marks that stand too close for a letter each share one. That leaves room for at most 26. */
export function clustersOf(marks: Mark[], span: number): { letter: string; marks: [Mark, ...Mark[]] }[] {
  const clusters: ReturnType<typeof clustersOf> = [];
  for (const mark of marks) {
    const last = clusters.at(-1)?.marks;
    if (last && Date.parse(mark.at) - Date.parse(last[0].at) < span / 25) last.push(mark);
    else clusters.push({ letter: String.fromCharCode(65 + clusters.length), marks: [mark] });
  }
  return clusters;
}

/** The days are not joined by a line, so that one with no result shows as a gap. */
export function TimeChart({ label, points, marks, bar, period: [from, to] }: Props): ReactNode {
  const language = useLanguage();
  const scored = points.flatMap(({ at, pass }) =>
    pass.estimate === null ? [] : { at, ...pass, estimate: pass.estimate },
  );
  const { ticks, y } = scaleDownTo(Math.min(bar ?? 1, ...scored.map(({ lower }) => lower)));
  const x = (at: string): string => `${(100 * (Date.parse(at) - from)) / (to - from)}%`;
  const isDense = to - from > 100 * DAY_MS;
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
      {clustersOf(marks, to - from).map(({ letter, marks: own }) => (
        <g key={letter} className="watch-mark" data-alarm={own.some(({ alarm }) => alarm)}>
          {own.map(({ at }, index) => (
            <line key={index} x1={x(at)} x2={x(at)} y1={y(1) - 6} y2={y(ticks.at(-1) ?? 0)} />
          ))}
          <text x={x(own[0].at)} y={y(1) - 10} textAnchor="middle">
            {letter}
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
