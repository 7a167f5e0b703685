import type { ReactNode } from 'react';
import type { RunOutline } from '#contracts';
import { formatShare } from '#i18n';
import { useLanguage, useText } from '../../../shared/text.ts';
import { Grid, HEIGHT, scaleDownTo } from '../../../shared/ui/chart-grid.tsx';

export interface Point {
  /** Null for the draft. */
  version: number | null;
  withdrawn: boolean;
  run?: RunOutline;
}

/** As many as there is room for on a phone. */
const MOST_LABELS = 4;

/** It has no viewBox: across, it is laid out in percentages, so that its text keeps its size at any width. */
export function Chart({ points, bar, label }: { points: Point[]; bar?: number; label: string }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const marks = points.flatMap(({ version, run }, index) => {
    const pass = run?.metrics.pass;
    return pass && pass.estimate !== null ? [{ ...pass, estimate: pass.estimate, version, index }] : [];
  });
  const { ticks, y } = scaleDownTo(Math.min(bar ?? 1, ...marks.map(({ lower }) => lower)));
  const x = (index: number): string => `${(100 * (index + 0.5)) / points.length}%`;
  const isKey = (index: number): boolean => (points.length - 1 - index) % Math.ceil(points.length / MOST_LABELS) === 0;

  return (
    <svg className="chart figures" height={HEIGHT} role="img">
      <title>{label}</title>
      <Grid ticks={ticks} y={y} />
      {bar && <line className="chart-bar" x1={0} x2="100%" y1={y(bar)} y2={y(bar)} />}
      {marks.map(({ index, lower, upper }) => (
        <rect key={index} x={x(index)} y={y(upper)} width={8} height={y(lower) - y(upper)} rx={4} />
      ))}
      {marks.map(({ index, estimate, version }, place) => {
        const next = marks[place + 1];
        return (
          <g key={index}>
            {next && (
              <line className="chart-step" x1={x(index)} x2={x(next.index)} y1={y(estimate)} y2={y(next.estimate)} />
            )}
            <circle cx={x(index)} cy={y(estimate)} r={6} data-draft={version === null}>
              <title>{formatShare(language, estimate)}</title>
            </circle>
          </g>
        );
      })}
      {points.map(({ version, withdrawn }, index) => (
        <text
          key={version}
          x={x(index)}
          y={HEIGHT - 8}
          textAnchor="middle"
          textDecoration={withdrawn ? 'line-through' : undefined}
          data-minor={!isKey(index)}
        >
          {version === null ? text('portalQuality.the-draft') : text('portalQuality.trend.short-version', { version })}
        </text>
      ))}
    </svg>
  );
}
