import type { LiveSettings, WatchSettings } from '#contracts';
import type { Transaction } from '#database';
import type { Language } from '#i18n';
import type { Sums } from './live/sums.ts';

export interface Watch {
  service: string;
  /** Of the series that scores its live answers. */
  id: string;
  /** Never shown, or a sender could tell which answers will be scored. */
  seed: string;
  settings: WatchSettings;
  /** For the masks, and the judge's explanations. */
  language: Language;
  revision: number;
  savedBy: string;
  savedAt: Date;
  isScoring: boolean;
  sums: Sums | null;
  /** The last time that the share was raised, and from what. */
  shareRaised: { at: number; from: number } | null;
}

export const WATCHES = `SELECT service, id, seed, settings, language, revision, saved_by AS "savedBy", saved_at AS "savedAt",
  is_scoring AS "isScoring", sums, share_raised AS "shareRaised" FROM watches`;

export async function findWatch(transaction: Transaction, service: string): Promise<Watch | undefined> {
  return (await transaction.rows<Watch>(`${WATCHES} WHERE service = $1`, [service]))[0];
}

/** All who write a service's rounds, live answers or alarms take this lock first. */
export function lockWatch(transaction: Transaction, service: string): Promise<Watch> {
  return transaction.one<Watch>(`${WATCHES} WHERE service = $1 FOR NO KEY UPDATE`, [service]);
}

/** Hand-picked failures would bias a test set that a gate reads, so they get one of their own unless staff name another. */
export function proposalsGoTo(service: string, { testSet }: LiveSettings): string {
  return testSet ?? `${Array.from(service).slice(0, 95).join('')}-live`;
}
