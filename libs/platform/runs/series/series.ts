import type { SeriesKind } from '#contracts';
import type { Transaction } from '#database';
import { type Caller, withPermissions } from '../../access/index.ts';
import { RunRow } from '../entities.ts';

/** What a tool that starts runs of its own says of each. No request over HTTP can hold it. */
export interface Series {
  kind: SeriesKind;
  id: string;
  /** The tool's own name for what the run is for. */
  step: string;
  /** Models beside the service's whose kin may not judge. */
  avoidAsJudge?: string[];
  /** The tool has no use for the gate's verdict, so no run is paid for to confirm a pass. */
  skipsConfirming?: boolean;
  /** Its starter was allowed this judge, so it stays even if the service has since been given another. */
  keepsJudge?: boolean;
  /** It is to confirm another run, so no verdict is reused. */
  asksAnew?: boolean;
  /** The latest by default. */
  testSetVersion?: number;
}

/** Acts in the name of whoever started a series. It keeps to caps that they may not see, and never sees the holdout. */
export function starter({ tenant, actor, language, reason }: Omit<Caller, 'permissions'>): Caller {
  return withPermissions({ tenant, actor, language, reason }, 'view', 'run', 'view-usage');
}

/** Oldest first. */
export function runsOfSeries(transaction: Transaction, seriesId: string): Promise<RunRow[]> {
  return transaction.table(RunRow).find({ where: { seriesId }, order: { seq: 'ASC' } });
}
