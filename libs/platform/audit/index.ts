import type { Feature } from '../setup/index.ts';
import { AuditLog } from './audit-log.ts';
import { AuditController } from './audit.controller.ts';

export { audit, type AuditEvent, auditHead } from './append.ts';
export { AuditLog } from './audit-log.ts';
export { AUDIT_LOG } from './entries.ts';
export { auditHoldoutRead, auditLiveRead } from './reads.ts';

export const auditLog: Feature = { providers: [AuditLog], controllers: [AuditController], exports: [AuditLog] };
