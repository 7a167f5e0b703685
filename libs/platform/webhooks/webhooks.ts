import { Injectable } from '@nestjs/common';
import type { WebhookList, WebhookView } from '#contracts';
import { Database } from '#database';
import { type Caller, demand, reasonFor } from '../access/index.ts';
import { Configuration } from '../setup/index.ts';
import { tallyOf } from './outbox.ts';
import { Recipient } from './recipient.ts';

/** The host's webhooks. */
@Injectable()
export class Webhooks {
  readonly all: Recipient[];

  constructor(
    private readonly database: Database,
    { settings }: Configuration,
  ) {
    this.all = Object.entries(settings.webhooks).map(([name, webhook]) => new Recipient(name, webhook, settings));
  }

  of(tenant: string): Recipient[] {
    return this.all.filter(({ tenants }) => tenants === 'all' || tenants.includes(tenant));
  }

  async list(caller: Caller): Promise<WebhookList> {
    demand(caller, 'view');
    const items: WebhookView[] = [];
    for (const { name, events } of this.of(caller.tenant)) {
      const tally = await this.database.inTenant(caller.tenant, (transaction) => tallyOf(transaction, name));
      const { waiting, givenUp, lastDeliveredAt, failed } = tally;
      items.push({
        name,
        events,
        waiting,
        givenUp,
        lastDeliveredAt: lastDeliveredAt?.toISOString() ?? null,
        failure: failed ? { at: failed.at.toISOString(), reason: reasonFor(caller, failed.reason) } : null,
      });
    }
    return { items };
  }
}
