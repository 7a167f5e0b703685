import { median } from 'simple-statistics';
import type { PeerCost } from './peers/peers.ts';

export interface Row {
  work: string;
  database?: string;
  unit: 's' | 'CPU s' | 'ms' | 'MiB' | 'kB' | 'calls';
  ours: number;
  against?: { name: string; value: number };
  /** A limit on the ratio if the row has a comparison, and otherwise on our own figure. */
  atMost?: number;
  /** A minimum for the inverse ratio: theirs over ours. */
  timesAsFast?: number;
}

export const HEADING = `| Work | Database | Etterprov | Against | Ratio | Target | Met |
| --- | --- | ---: | --- | ---: | --- | --- |`;

const digits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** A row for each peer, since a target against the best peer must hold against every one. */
export function againstPeers(row: Row, peers: PeerCost[], target?: (peer: string) => Partial<Row>): Row[] {
  const measure = row.unit === 'MiB' ? 'peakMiB' : 'seconds';
  if (peers.length === 0) return [row];
  return peers.map(({ name, [measure]: value }) => ({ ...row, against: { name, value }, ...target?.(name) }));
}

export const count = (value: number): string => value.toLocaleString('en');

/** One row as Markdown, from its figures in each round. The ratio is the median of the rounds' own. */
export function lineOf(row: Row, rounds: Row[], isJudged: boolean): string {
  const { work, database = '', unit, against, atMost, timesAsFast } = row;
  const amount = (read: (round: Row) => number): string => `${digits.format(median(rounds.map(read)))} ${unit}`;
  const figure = median(rounds.map(({ ours, against }) => ours / (against?.value ?? 1)));
  const ratio = timesAsFast ? `${digits.format(1 / figure)} times as fast` : digits.format(figure);
  const bound = timesAsFast ? 1 / timesAsFast : atMost;
  const target = timesAsFast ? `At least ${timesAsFast}` : `At most ${atMost}${against ? '' : ` ${unit}`}`;
  const cells = [
    work,
    database,
    amount(({ ours }) => ours),
    against ? `${against.name}: ${amount((round) => round.against?.value ?? NaN)}` : '',
    against ? ratio : '',
    bound ? target : '',
    bound && isJudged ? (figure <= bound ? 'Yes' : '**No**') : '',
  ];
  return `| ${cells.join(' | ')} |`;
}
