import type { ReactNode } from 'react';
import { useLanguage } from '../text.ts';
import './chart.css';

export const HEIGHT = 220;
const [TOP, BOTTOM] = [14, 186];

interface Scale {
  ticks: number[];
  y: (share: number) => number;
}

export function scaleDownTo(lowest: number): Scale {
  const step = lowest >= 0.8 ? 0.05 : lowest >= 0.6 ? 0.1 : 0.25;
  return {
    ticks: [0, 1, 2, 3, 4].map((place) => 1 - place * step),
    y: (share) => TOP + ((BOTTOM - TOP) * (1 - share)) / (4 * step),
  };
}

export function Grid({ ticks, y }: Scale): ReactNode {
  const language = useLanguage();
  return ticks.map((tick) => (
    <g key={tick}>
      <line className="chart-grid" x1={0} x2="100%" y1={y(tick)} y2={y(tick)} />
      <text x={-8} y={y(tick)} textAnchor="end" dominantBaseline="middle">
        {tick.toLocaleString(language, { style: 'percent' })}
      </text>
    </g>
  ));
}
