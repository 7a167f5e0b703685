import {
  EvidenceFormat,
  EvidenceOutline,
  EvidenceQuery,
  EvidenceVerification,
  SigningKeyList,
  StatementQuery,
} from '../api/evidence.ts';
import { VersionSummary } from '../api/gates.ts';
import { NewWithdrawal } from '../api/withdrawals.ts';
import type { RouteGroup } from './route.ts';

export const EVIDENCE_ROUTES = {
  name: 'Evidence',
  tag: 'Evidence files',
  routes: {
    'GET /services/:service/versions/:version/evidence': {
      id: 'file',
      summary: "Download a version's signed evidence file, or its report",
      needs: 'view',
      query: EvidenceQuery,
      formats: EvidenceFormat.options,
    },
    'GET /services/:service/versions/:version/evidence/outline': {
      id: 'outline',
      summary: 'Read which key signed a version, and which runs it rests on',
      needs: 'view',
      reply: EvidenceOutline,
    },
    'GET /services/:service/versions/:version/evidence/verification': {
      id: 'verification',
      summary: "Verify a version's stored evidence file",
      needs: 'view',
      reply: EvidenceVerification,
    },
    'POST /services/:service/versions/:version/withdrawal': {
      id: 'withdraw',
      summary: 'Withdraw a version for good, and sign that',
      needs: 'publish',
      body: NewWithdrawal,
      reply: VersionSummary,
    },
    'GET /services/:service/versions/:version/withdrawal': {
      id: 'withdrawal',
      summary: "Download a version's signed withdrawal, or its report",
      needs: 'view',
      query: StatementQuery,
      formats: EvidenceFormat.options,
    },
    'GET /signing-keys': {
      id: 'keys',
      summary: "List the installation's public keys",
      needs: 'view',
      reply: SigningKeyList,
    },
  },
} satisfies RouteGroup;
