import type { IncomingHttpHeaders } from 'node:http';
import { unescape } from 'node:querystring';
import { AuditReason, parseField } from '#contracts';

/** A header holds only ASCII, so it is percent-encoded. */
export function reasonOf({ 'audit-reason': given }: IncomingHttpHeaders): string | undefined {
  return given ? parseField('Audit-Reason', AuditReason, unescape(String(given))) : undefined;
}
