import type { Interval } from '#contracts';
import { sum } from '../sum.ts';

// In standard errors. The simulations in drop.test.ts set them.
const SUSPECT = 1.5;
const SURE_AFTER_TWO = 3.5;
const SURE_AFTER_THREE = 2.9;

/** A case's or a group's share of passes in the results that the version was published on, and in each of today's runs. */
export interface Draw {
  published: number;
  today: number[];
}

export interface Drop {
  /** `suspect` asks for another run. */
  verdict: 'holds' | 'suspect' | 'fell';
  was: number;
  now: number;
  n: number;
}

/** A drop counts only if the runs after the first show it too. Where two runs leave it open, a third decides. */
export function dropAmong(draws: Draw[]): Drop {
  const runs = draws[0]?.today.length ?? 0;
  const n = draws.length;
  const was = sum(draws.map(({ published }) => published)) / (n || 1);
  const now = sum(draws.map(({ today }) => sum(today) / runs)) / (n || 1);
  const size = sizeOfDrop(draws);
  const isConfirmed = runs > 1 && sizeOfDrop(draws.map((draw) => ({ ...draw, today: draw.today.slice(1) }))) >= SUSPECT;
  if (isConfirmed && size >= (runs === 2 ? SURE_AFTER_TWO : SURE_AFTER_THREE)) return { verdict: 'fell', was, now, n };
  return { verdict: size >= SUSPECT && runs < 3 ? 'suspect' : 'holds', was, now, n };
}

/** In standard errors, as they would be if it were chance which of a draw's results was the published one. */
function sizeOfDrop(draws: Draw[]): number {
  let [drop, variance] = [0, 0];
  for (const { published, today } of draws) {
    const runs = today.length;
    const total = sum(today);
    const mean = (published + total) / (runs + 1);
    const squares = today.reduce((all, value) => all + (value - mean) ** 2, (published - mean) ** 2);
    drop += published - total / runs;
    variance += (squares / runs) * (1 + 1 / runs);
  }
  return variance > 1e-9 ? drop / Math.sqrt(variance) : 0;
}

/** Whether the runs are clearly under a bar that the version met. It takes three, since the luck of each day is its own. */
export function standingUnder(bar: number, runs: Interval[]): Drop['verdict'] {
  if (runs.length === 0 || runs.some(({ upper }) => upper >= bar)) return 'holds';
  return runs.length < 3 ? 'suspect' : 'fell';
}
