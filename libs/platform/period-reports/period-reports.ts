import { Injectable } from '@nestjs/common';
import { EtterprovError, parse, PeriodQuery } from '#contracts';
import { Database } from '#database';
import type { ExportedFile } from '#formats';
import type { Message } from '#i18n';
import { dayAfter, daysIn, PERIOD_DAYS } from '#rules';
import { type Caller, demand } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { Statements } from '../evidence/index.ts';
import { findService } from '../services/index.ts';
import { type Period, reportOn } from './reading.ts';

/** Signs a report anew each time that one is asked for. Only its entry in the audit log is kept. */
@Injectable()
export class PeriodReports {
  constructor(
    private readonly database: Database,
    private readonly statements: Statements,
  ) {}

  async export(caller: Caller, service: string, query: PeriodQuery = {}): Promise<ExportedFile> {
    demand(caller, 'audit');
    demand(caller, 'view');
    const choice = parse(PeriodQuery, query);
    const signed = await this.database.inTenant(caller.tenant, async (transaction) => {
      await findService(transaction, service);
      const period = periodOf(choice, await transaction.value<Date>('SELECT clock_timestamp()'));
      const report = await reportOn(transaction, service, period);
      const details = { ...period, format: choice.format };
      await audit(transaction, caller, { action: 'period-report-signed', subject: { service }, details });
      return this.statements.sign(transaction, report);
    });
    return this.statements.file(caller, signed, choice);
  }
}

/** It ends now at the latest, since days that have not come would read as days that nobody watched. */
function periodOf(asked: Pick<PeriodQuery, 'from' | 'to'>, now: Date): Period {
  const today = now.toISOString().slice(0, 10);
  const to = asked.to !== undefined && asked.to < today ? asked.to : today;
  const from = asked.from ?? dayAfter(to, 1 - PERIOD_DAYS.usual);
  if (from > to) refuse({ code: 'period.problem.order', params: { to } });
  if (daysIn({ from, to }) > PERIOD_DAYS.most)
    refuse({ code: 'period.problem.too-long', params: { max: PERIOD_DAYS.most } });
  return { from, to, until: (to === today ? now : new Date(dayAfter(to))).toISOString() };
}

function refuse(reason: Message): never {
  throw new EtterprovError('invalid-request', {}, [{ ...reason, at: { path: 'from' } }]);
}
