import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';
import type { AuditEntry, AuditHead } from '#contracts';

export const EMPTY_CHAIN: AuditHead = { seq: 0, hash: '0'.repeat(64) };

export function hashOfEntry(entry: Omit<AuditEntry, 'hash'>): string {
  return hash('sha256', canonicalize(entry) as string);
}
