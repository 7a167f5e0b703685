import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { AuditEntry, type AuditHead } from '#contracts';
import type { Message } from '#i18n';
import type { Items } from '../exports/sheet.ts';

export const EMPTY_CHAIN: AuditHead = { seq: 0, hash: '0'.repeat(64) };

export interface ChainCheck {
  intact: boolean;
  /** The last entry that is in order. */
  head: AuditHead;
  brokenAt: number | null;
  finding: Message;
}

export function hashOfEntry(entry: Omit<AuditEntry, 'hash'>): string {
  return hash('sha256', canonicalize(entry) as string);
}

/**
 * Follows a chain from its first entry to its first fault. A chain that has lost its newest entries, or has been written
 * anew, is in order by itself: only a head that was kept elsewhere, as `number:hash`, shows that.
 */
export async function checkChain(entries: Items<unknown>, notedHead?: string): Promise<ChainCheck> {
  const [notedSeq = 0, notedHash] = notedHead?.split(':') ?? [];
  const noted = Number(notedSeq);
  let head = EMPTY_CHAIN;
  const broken = (finding: Message): ChainCheck => ({ intact: false, head, brokenAt: head.seq + 1, finding });

  for await (const entry of entries) {
    const seq = head.seq + 1;
    if (!isEntry(entry)) return broken({ code: 'audit.finding.unreadable', params: { seq } });
    if (entry.seq !== seq) return broken({ code: 'audit.finding.missing', params: { seq, found: entry.seq } });
    if (!hasOwnHash(entry)) return broken({ code: 'audit.finding.changed', params: { seq } });
    if (entry.previous !== head.hash) return broken({ code: 'audit.finding.unlinked', params: { seq } });
    if (seq === noted && entry.hash !== notedHash) return broken({ code: 'audit.finding.other-head', params: { seq } });
    head = { seq, hash: entry.hash };
  }
  if (head.seq < noted) return broken({ code: 'audit.finding.cut-short', params: { seq: head.seq + 1, head: noted } });
  const finding: Message = noted
    ? { code: 'audit.finding.holds-head', params: { seq: noted } }
    : { code: `audit.finding.${head.seq > 0 ? 'intact' : 'empty'}`, params: { count: head.seq } };
  return { intact: true, head, brokenAt: null, finding };
}

/** What is hashed is the entry as it was given, since parsing may leave out a key. */
function isEntry(value: unknown): value is AuditEntry {
  return AuditEntry.safeParse(value).success;
}

function hasOwnHash({ hash: given, ...rest }: AuditEntry): boolean {
  try {
    return hashOfEntry(rest) === given;
  } catch {
    // It holds a value that RFC 8785 has no form for, and so never had a hash.
    return false;
  }
}
