import { Logger } from '@nestjs/common';
import { type InTenant, isOutage } from '#database';
import { explain } from '#i18n';
import { wait } from '#models';
import { claim, type Delivery, markDelivered, markFailed, nextDue, release } from './outbox.ts';
import type { Recipient } from './recipient.ts';

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 3_600_000;
/** What is due may be locked for a moment by another instance. */
const SHORTEST_SLEEP_MS = 100;
const AFTER_ERROR_MS = 2000;

/** One tenant's events for one webhook, sent one after another. Lanes share nothing, so none holds up another. */
export class Lane {
  private readonly logger = new Logger('Etterprov');
  private timer?: NodeJS.Timeout;
  private isQueued = false;
  /** Settles when nothing is under way. */
  idle = Promise.resolve();

  constructor(
    private readonly tenant: string,
    private readonly inTenant: InTenant,
    private readonly recipient: Recipient,
    private readonly stopping: AbortSignal,
  ) {}

  /** Sends all that is due, and then sleeps until more is. */
  wake(): void {
    if (this.isQueued || this.stopping.aborted) return;
    this.isQueued = true;
    this.idle = this.idle.then(async () => {
      this.isQueued = false;
      clearTimeout(this.timer);
      const inMs = await this.drain().catch((error: Error) => {
        // The job queue logs an outage.
        if (!isOutage(error))
          this.logger.error(`The webhook ${this.recipient.name} waits: ${error.message}`, error.stack);
        return AFTER_ERROR_MS;
      });
      if (inMs !== undefined) this.timer = setTimeout(() => this.wake(), Math.max(inMs, SHORTEST_SLEEP_MS)).unref();
    });
  }

  /** Gives the time until the next is due. */
  private async drain(): Promise<number | undefined> {
    const { name } = this.recipient;
    while (!this.stopping.aborted) {
      const delivery = await this.inTenant((transaction) => claim(transaction, name));
      if (!delivery) return (await this.inTenant(nextDue)).find(({ webhook }) => webhook === name)?.inMs;
      await this.deliver(delivery);
    }
    return undefined;
  }

  private async deliver(delivery: Delivery): Promise<void> {
    const failure = await this.recipient.send(delivery, this.stopping);
    if (!failure) return this.inTenant((transaction) => markDelivered(transaction, delivery));
    if (this.stopping.aborted) return this.inTenant((transaction) => release(transaction, delivery));

    const { reason, askedMs = 0 } = failure;
    const waitMs = Math.min(Math.max(FIRST_WAIT_MS * 4 ** (delivery.tries - 1), askedMs), LONGEST_WAIT_MS);
    const isGivenUp = await this.inTenant((transaction) => markFailed(transaction, delivery, reason, waitMs));
    const what = `The webhook ${this.recipient.name} did not get ${delivery.event.type} ${delivery.id} of ${this.tenant}`;
    if (isGivenUp) this.logger.error(`${what}, which is given up: ${explain('en', reason)}`);
    else this.logger.warn(`${what}, which will be tried again: ${explain('en', reason)}`);
    // An address in trouble is spared the rest of the queue all at once.
    await wait(FIRST_WAIT_MS, [this.stopping]);
  }
}
