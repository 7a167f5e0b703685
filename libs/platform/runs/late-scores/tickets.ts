import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Score } from '#contracts';
import type { RunRow } from '../entities.ts';
import type { Slot } from '../stored-attempts.ts';

export type ScoreKey = Slot & Pick<Score, 'step' | 'evaluator'>;

const TICKET = /^([\da-f-]{36})\.(\d{1,9})\.(\d{1,9})\.(\d{1,9})\.[\w-]{43}\.(.+)$/;

/** The right to give one score. Only its evaluator is handed it, so nobody else can make a case pass. */
export function ticketFor(run: RunRow, { position, repetition, step, evaluator }: ScoreKey): string {
  const place = [run.id, position, repetition, step].join('.');
  const seal = createHmac('sha256', run.ticketSecret).update(`${place}.${evaluator}`).digest('base64url');
  return `${place}.${seal}.${evaluator}`;
}

/** What a ticket claims to be for. */
export function readTicket(ticket: string): { runId: string; key: ScoreKey } | undefined {
  const [, runId, position, repetition, step, evaluator] = TICKET.exec(ticket) ?? [];
  if (!runId || !evaluator) return undefined;
  return { runId, key: { position: Number(position), repetition: Number(repetition), step: Number(step), evaluator } };
}

export function isGenuine(ticket: string, run: RunRow, key: ScoreKey): boolean {
  const [given, genuine] = [Buffer.from(ticket), Buffer.from(ticketFor(run, key))];
  return given.length === genuine.length && timingSafeEqual(given, genuine);
}
