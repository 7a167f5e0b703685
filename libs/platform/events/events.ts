import { Injectable, Logger } from '@nestjs/common';
import type { AlarmKind, Counts, EventType, GateVerdict, RunState, StopReason } from '#contracts';
import { Database, type Transaction } from '#database';

interface Release {
  specHash: string;
  version: number;
  actor: string;
  /** Null for a release that was recorded after a later one. */
  verdict: GateVerdict | null;
}

interface Details {
  'run-finished': {
    specHash: string;
    run: string;
    evaluation: string;
    testSet: string;
    state: RunState;
    stop?: StopReason;
    counts: Counts;
  };
  'version-published': Release;
  'gate-overridden': Release & { reason: string };
  'version-withdrawn': {
    specHash: string;
    version: number;
    actor: string;
    reason: string;
    /** The version that is in use from now on, if any. */
    inUse: number | null;
  };
  'alarm-raised': {
    specHash?: string;
    alarm: string;
    kind: AlarmKind;
    version?: number;
    since: string;
    testSet?: string;
    rate?: { was: number; now: number };
    simulated?: true;
  };
}

/** It holds no case text and no usage. */
export type EvalEvent<Type extends EventType = EventType> = {
  [Each in Type]: { type: Each; tenant: string; service: string } & Details[Each];
}[Type];

/** Listeners hear of it only if the transaction commits, and after it has. */
export function announce<Type extends EventType>(
  transaction: Transaction,
  type: Type,
  event: Omit<EvalEvent<Type>, 'type' | 'tenant'>,
): void {
  transaction.announcements.push({ type, tenant: transaction.tenant, ...event });
}

/** What happens in this process. An event is sent once at most: a crash just after the commit loses it, though not its webhooks. */
@Injectable()
export class EvalEvents {
  private readonly logger = new Logger('Etterprov');

  constructor(private readonly database: Database) {}

  /** Returns the function that unsubscribes. What a listener throws is logged, and changes nothing. */
  on<Type extends EventType>(type: Type, listener: (event: EvalEvent<Type>) => unknown): () => void {
    const hear = async (event: EvalEvent<Type>): Promise<unknown> =>
      event.type === type && listener(structuredClone(event));
    const subscription = this.database.announced.subscribe((event) => {
      hear(event as EvalEvent<Type>).catch((error: Partial<Error> | undefined) =>
        this.logger.error(`A listener for ${type} failed: ${error?.message}`, error?.stack),
      );
    });
    return () => subscription.unsubscribe();
  }
}
