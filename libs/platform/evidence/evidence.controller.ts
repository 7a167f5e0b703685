import { EVIDENCE_ROUTES } from '#contracts';
import { controller } from '../http/index.ts';
import { EvidenceFiles } from './evidence-files.ts';
import { Withdrawals } from './withdrawals.ts';

export const EvidenceController = controller(EVIDENCE_ROUTES, [EvidenceFiles, Withdrawals], (files, withdrawals) => ({
  'GET /services/:service/versions/:version/evidence': (caller, { service, version, query }) =>
    files.export(caller, service, version, query),
  'GET /services/:service/versions/:version/evidence/outline': (caller, { service, version }) =>
    files.outline(caller, service, version),
  'GET /services/:service/versions/:version/evidence/verification': (caller, { service, version }) =>
    files.verify(caller, service, version),
  'POST /services/:service/versions/:version/withdrawal': (caller, { service, version, body }) =>
    withdrawals.withdraw(caller, service, version, body),
  'GET /services/:service/versions/:version/withdrawal': (caller, { service, version, query }) =>
    withdrawals.export(caller, service, version, query),
  'GET /signing-keys': (caller) => files.signingKeys(caller),
}));
