import { Tenants1798761599999 } from './1798761599999-tenants.ts';
import { Services1798761600000 } from './1798761600000-services.ts';
import { TestSets1798761600001 } from './1798761600001-test-sets.ts';
import { Runs1798761600002 } from './1798761600002-runs.ts';
import { Gates1798761600003 } from './1798761600003-gates.ts';
import { Audit1798761600004 } from './1798761600004-audit.ts';
import { Review1798761600005 } from './1798761600005-review.ts';
import { Evidence1798761600006 } from './1798761600006-evidence.ts';
import { Spending1798761600007 } from './1798761600007-spending.ts';
import { Optimiser1798761600008 } from './1798761600008-optimiser.ts';
import { Matrix1798761600009 } from './1798761600009-matrix.ts';
import { Retention1798761600010 } from './1798761600010-retention.ts';
import { Groups1798761600011 } from './1798761600011-groups.ts';
import { EarnedPasses1798761600012 } from './1798761600012-earned-passes.ts';
import { CaseIdentity1798761600013 } from './1798761600013-case-identity.ts';
import { Sessions1798761600014 } from './1798761600014-sessions.ts';
import { Listings1798761600015 } from './1798761600015-listings.ts';
import { RequestKeys1798761600016 } from './1798761600016-request-keys.ts';
import { Series1798761600017 } from './1798761600017-series.ts';
import { AttemptFlags1798761600018 } from './1798761600018-attempt-flags.ts';
import { SharedRole1798761600019 } from './1798761600019-shared-role.ts';
import { ProviderSessions1798761600020 } from './1798761600020-provider-sessions.ts';
import { Rubrics1798761600021 } from './1798761600021-rubrics.ts';
import { Proposals1798761600022 } from './1798761600022-proposals.ts';
import { CaseOrigins1798761600023 } from './1798761600023-case-origins.ts';
import { Documents1798761600024 } from './1798761600024-documents.ts';
import { Variants1798761600025 } from './1798761600025-variants.ts';
import { Watches1798761600026 } from './1798761600026-watches.ts';
import { Withdrawals1798761600027 } from './1798761600027-withdrawals.ts';
import { Outbox1798761600028 } from './1798761600028-outbox.ts';
import { Verdicts1798761600029 } from './1798761600029-verdicts.ts';
import { CarriedRuns1798761600030 } from './1798761600030-carried-runs.ts';
import { Branches1798761600031 } from './1798761600031-branches.ts';
import { AutomaticPace1798761600032 } from './1798761600032-automatic-pace.ts';
import { TraceParts1798761600035 } from './1798761600035-trace-parts.ts';

export const migrations = [
  Tenants1798761599999,
  Services1798761600000,
  TestSets1798761600001,
  Runs1798761600002,
  Gates1798761600003,
  Audit1798761600004,
  Review1798761600005,
  Evidence1798761600006,
  Spending1798761600007,
  Optimiser1798761600008,
  Matrix1798761600009,
  Retention1798761600010,
  Groups1798761600011,
  EarnedPasses1798761600012,
  CaseIdentity1798761600013,
  Sessions1798761600014,
  Listings1798761600015,
  RequestKeys1798761600016,
  Series1798761600017,
  AttemptFlags1798761600018,
  SharedRole1798761600019,
  ProviderSessions1798761600020,
  Rubrics1798761600021,
  Proposals1798761600022,
  CaseOrigins1798761600023,
  Documents1798761600024,
  Variants1798761600025,
  Watches1798761600026,
  Withdrawals1798761600027,
  Outbox1798761600028,
  Verdicts1798761600029,
  CarriedRuns1798761600030,
  Branches1798761600031,
  AutomaticPace1798761600032,
  TraceParts1798761600035,
];
