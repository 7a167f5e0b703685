import { Injectable } from '@nestjs/common';
import { AlarmQuery, type AlarmView, EtterprovError, NewAcknowledgement, type Page, parse } from '#contracts';
import { Database } from '#database';
import { type Caller, demand } from '../../access/index.ts';
import { audit } from '../../audit/index.ts';
import { toPage } from '../../http/index.ts';
import { findService, serviceNames } from '../../services/index.ts';
import { lockWatch } from '../queries.ts';
import { type AlarmRow, ALARMS, alarmView, findAlarm } from './queries.ts';

@Injectable()
export class Alarms {
  constructor(private readonly database: Database) {}

  /** Newest first. Without a service, those of every service that is not archived. */
  async list(caller: Caller, service?: string, query: AlarmQuery = {}): Promise<Page<AlarmView>> {
    demand(caller, 'view');
    const { limit, cursor, needsAttention } = parse(AlarmQuery, query);
    const rows = await this.database.inTenant(caller.tenant, async (transaction) => {
      const services =
        service === undefined ? await serviceNames(transaction) : [(await findService(transaction, service)).name];
      return transaction.rows<AlarmRow>(
        `${ALARMS} WHERE service = ANY($1) AND coalesce(seq < $2, true)
         AND (NOT $3 OR acknowledgement IS NULL OR ended_at IS NULL) ORDER BY seq DESC LIMIT $4`,
        [services, cursor, needsAttention, limit + 1],
      );
    });
    return toPage(rows, limit, 'seq', (row) => alarmView(caller, row));
  }

  /** It says that someone has seen to it. Only the watch can say that it is over. */
  async acknowledge(caller: Caller, service: string, id: string, request: NewAcknowledgement): Promise<AlarmView> {
    demand(caller, 'manage');
    demand(caller, 'view');
    const { reason } = parse(NewAcknowledgement, request);
    const acknowledgement = { by: caller.actor, at: new Date().toISOString(), reason };
    return this.database.inTenant(caller.tenant, async (transaction) => {
      await findService(transaction, service);
      await findAlarm(transaction, service, id);
      await lockWatch(transaction, service);
      const row = await findAlarm(transaction, service, id);
      if (row.acknowledgement) throw new EtterprovError('already-acknowledged', { by: row.acknowledgement.by });
      await transaction.rows('UPDATE alarms SET acknowledgement = $2 WHERE id = $1', [id, acknowledgement]);
      const details = { alarm: row.id, kind: row.kind };
      await audit(transaction, caller, { action: 'alarm-acknowledged', subject: { service }, reason, details });
      return alarmView(caller, { ...row, acknowledgement });
    });
  }
}
