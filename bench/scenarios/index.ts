import type { Scenario } from '../bench.ts';
import { checks } from './checks.ts';
import { command } from './command.ts';
import { deciding } from './deciding.ts';
import { defaults, limits } from './defaults.ts';
import { editing } from './editing.ts';
import { evidence } from './evidence.ts';
import { exportFiles } from './exports.ts';
import { features } from './features.ts';
import { finding } from './finding.ts';
import { largeAnswers } from './large-answers.ts';
import { latency } from './latency.ts';
import { liveAnswers } from './live-answers.ts';
import { portalSize } from './portal-size.ts';
import { reuse } from './reuse.ts';
import { scale } from './scale.ts';
import { server } from './server.ts';
import { slowProvider } from './slow-provider.ts';
import { startUp } from './start-up.ts';
import { stored } from './stored.ts';
import { tenants } from './tenants.ts';
import { untuned } from './untuned.ts';
import { watchedYear } from './watched-year.ts';

/** In the order that they run: those with targets first. */
export const SCENARIOS: Record<string, Scenario> = {
  command,
  defaults,
  limits,
  server,
  'slow-provider': slowProvider,
  reuse,
  'start-up': startUp,
  scale,
  stored,
  'live-answers': liveAnswers,
  'watched-year': watchedYear,
  deciding,
  editing,
  finding,
  'large-answers': largeAnswers,
  latency,
  tenants,
  checks,
  exports: exportFiles,
  'portal-size': portalSize,
  untuned,
  evidence,
  features,
};

/** Together, these use all of the harness but the peers. */
export const QUICK = [
  'command',
  'stored',
  'deciding',
  'editing',
  'latency',
  'tenants',
  'exports',
  'portal-size',
  'features',
];
