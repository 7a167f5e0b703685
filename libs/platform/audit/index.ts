export { audit, type AuditEvent, auditHead } from './append.ts';
export { auditHoldoutRead } from './holdout-reads.ts';
