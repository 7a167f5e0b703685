import type { AlarmKind, AlarmView } from '#contracts';
import type { Transaction } from '#database';
import type { Message } from '#i18n';
import { audit } from '../../audit/index.ts';
import { announce } from '../../events/index.ts';

/** It is kept for good, so it holds no case's text. */
export interface AlarmFacts extends Partial<Pick<AlarmView, 'version' | 'testSet' | 'rate' | 'runs' | 'baselineRun'>> {
  reasons?: Message[];
  simulated?: boolean;
  /** The live answers behind it, by their `seq`. */
  answers?: { outcome: 'failed' | 'unscored'; from: number; to: number };
}

export interface Trouble {
  kind: AlarmKind;
  /** Tells it from others of its kind. */
  subject: string;
  since: Date;
  facts: AlarmFacts;
}

/** The alarms on one service's tests, or on its live answers. Hold the watch's lock. */
export class AlarmLine {
  constructor(
    private readonly transaction: Transaction,
    private readonly service: string,
    private readonly source: AlarmView['source'],
  ) {}

  /** Trouble that already has an alarm only brings its figures up to date, so that nobody is woken twice. */
  async raise({ kind, subject, since, facts }: Trouble): Promise<void> {
    const { transaction, service, source } = this;
    const values = [service, source, kind, subject, JSON.stringify(facts)];
    const isKnown = await transaction.has(
      'UPDATE alarms SET facts = $5 WHERE (service, source, kind, subject) = ($1, $2, $3, $4) AND ended_at IS NULL',
      values,
    );
    if (isKnown) return;
    const alarm = await transaction.value<string>(
      `INSERT INTO alarms (service, source, kind, subject, facts, since) VALUES ($1, $2, $3, $4, $5, $6) RETURNING id`,
      [...values, since],
    );
    const { version, testSet, simulated } = facts;
    const rate = facts.rate && { was: facts.rate.was, now: facts.rate.now };
    const details = { alarm, kind, version, since: since.toISOString(), rate, ...(simulated && { simulated }) };
    announce(transaction, 'alarm-raised', { ...details, service, testSet });
    await audit(
      transaction,
      { actor: 'Etterprov' },
      { action: 'alarm-raised', subject: { service, testSet }, details },
    );
  }

  /** Ends those that `isOver` picks, or all. */
  async end(isOver: (alarm: Omit<Trouble, 'since'>) => boolean = () => true): Promise<void> {
    const ongoing = await this.transaction.rows<Omit<Trouble, 'since'> & { id: string }>(
      'SELECT id, kind, subject, facts FROM alarms WHERE service = $1 AND source = $2 AND ended_at IS NULL',
      [this.service, this.source],
    );
    const over = ongoing.filter(isOver).map(({ id }) => id);
    if (over.length > 0)
      await this.transaction.rows('UPDATE alarms SET ended_at = clock_timestamp() WHERE id = ANY($1)', [over]);
  }

  /** Whether it has ever been raised, over or not. */
  hasHad(kind: AlarmKind, subject: string): Promise<boolean> {
    return this.transaction.has('SELECT FROM alarms WHERE (service, source, kind, subject) = ($1, $2, $3, $4)', [
      this.service,
      this.source,
      kind,
      subject,
    ]);
  }
}
