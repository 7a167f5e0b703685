import { Injectable } from '@nestjs/common';
import {
  AttemptKey,
  type JudgeReliance,
  parse,
  RelianceQuery,
  type RunProvenanceView,
  type VerdictsView,
} from '#contracts';
import { Database } from '#database';
import { type Caller, demand } from '../access/index.ts';
import { rubricsAt } from '../rubrics/index.ts';
import { findAttempt, findRun } from '../runs/index.ts';
import { relianceOn } from './of-judge.ts';
import { runProvenanceView } from './of-run.ts';
import { verdictsView } from './of-verdict.ts';

/** Says who judged, on what, and what came to rest on it. */
@Injectable()
export class Provenance {
  constructor(private readonly database: Database) {}

  async ofRun(caller: Caller, id: string): Promise<RunProvenanceView> {
    demand(caller, 'view');
    return this.database.inTenant(caller.tenant, async (transaction) =>
      runProvenanceView(transaction, caller, await findRun(transaction, id)),
    );
  }

  /** What the judge was sent about one attempt, and what it replied. */
  async ofVerdicts(caller: Caller, id: string, key: AttemptKey): Promise<VerdictsView> {
    demand(caller, 'view');
    const attempt = parse(AttemptKey, key);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const run = await findRun(transaction, id);
      const row = await findAttempt(transaction, caller, run, attempt);
      return verdictsView(caller, run, row, await rubricsAt(transaction, run.plan.rubrics));
    });
  }

  /** The runs and releases that relied on a judge's identity, alone or on a panel. */
  async ofJudge(caller: Caller, id: string, query: RelianceQuery = {}): Promise<JudgeReliance> {
    demand(caller, 'view');
    const page = parse(RelianceQuery, query);
    return this.database.inTenant(caller.tenant, (transaction) => relianceOn(transaction, id, page));
  }
}
