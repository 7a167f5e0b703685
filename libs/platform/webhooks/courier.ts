import { type BeforeApplicationShutdown, Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { Database, type Transaction } from '#database';
import type { EvalEvent } from '../events/index.ts';
import { Schedules } from '../jobs/index.ts';
import { Lane } from './lane.ts';
import { sentEvent } from './messages.ts';
import { enqueue, forgetOld, nextDue } from './outbox.ts';
import type { Recipient } from './recipient.ts';
import { Webhooks } from './webhooks.ts';

/** The instance that commits an event sends it at once, so this is only for what another has left. */
const LOOK_MS = 30_000;

/** Puts events in the outbox, and sees to it that they are sent. With no webhooks it does nothing at all. */
@Injectable()
export class Courier implements OnModuleInit, BeforeApplicationShutdown {
  private readonly logger = new Logger('Etterprov');
  private readonly lanes = new Map<string, Lane>();
  private readonly stopping = new AbortController();
  private timer?: NodeJS.Timeout;
  private looking?: Promise<void>;

  constructor(
    private readonly database: Database,
    private readonly webhooks: Webhooks,
    private readonly schedules: Schedules,
  ) {
    // Before any module starts, since one may end a run as it does.
    if (webhooks.all.length > 0) database.beforeAnnouncing = (transaction) => this.keep(transaction);
  }

  onModuleInit(): void {
    if (this.webhooks.all.length === 0) return;
    this.database.announced.subscribe((announced) => {
      const event = announced as EvalEvent;
      for (const recipient of this.recipientsOf(event)) this.laneOf(event.tenant, recipient).wake();
    });
    this.schedules.add('Forgetting old webhooks', (tenant) => this.database.inTenant(tenant, forgetOld));
    this.look();
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.stopping.abort();
    await this.looking;
    clearTimeout(this.timer);
    await Promise.all([...this.lanes.values()].map(({ idle }) => idle));
    for (const recipient of this.webhooks.all) recipient.close();
  }

  private async keep(transaction: Transaction): Promise<void> {
    for (const event of transaction.announcements as EvalEvent[])
      for (const { name } of this.recipientsOf(event)) await enqueue(transaction, name, sentEvent(event));
  }

  private recipientsOf({ tenant, type }: EvalEvent): Recipient[] {
    return this.webhooks.of(tenant).filter(({ events }) => events.includes(type));
  }

  private look(): void {
    this.looking = this.wakeWhatWaits()
      .catch((error: Error) => this.logger.warn(`The outbox will be read again: ${error.message}`))
      .finally(() => (this.timer = setTimeout(() => this.look(), LOOK_MS).unref()));
  }

  private async wakeWhatWaits(): Promise<void> {
    for (const tenant of await this.database.acrossTenants('send webhooks')) {
      const recipients = this.webhooks.of(tenant);
      if (recipients.length === 0 || this.stopping.signal.aborted) continue;
      const waiting = await this.database.inTenant(tenant, nextDue);
      for (const recipient of recipients)
        if (waiting.some(({ webhook }) => webhook === recipient.name)) this.laneOf(tenant, recipient).wake();
    }
  }

  private laneOf(tenant: string, recipient: Recipient): Lane {
    const key = `${recipient.name} ${tenant}`;
    const lane =
      this.lanes.get(key) ?? new Lane(tenant, this.database.forTenant(tenant), recipient, this.stopping.signal);
    this.lanes.set(key, lane);
    return lane;
  }
}
