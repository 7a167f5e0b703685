import { type Definition, type Parameter, remote } from './definition.ts';
import { exporting } from './exporting.ts';
import { listingCommands } from './listings.ts';
import { BRANCH, IMPORTING, OVERWRITE, REPORTS, SERVICE, SPEC_HASH } from './parameters.ts';
import { RUNS } from './runs.ts';
import { VARIANT_COMMANDS } from './variants.ts';

const GATE: Definition[] = [
  remote({
    name: 'check',
    help: 'gate.check',
    parameters: [
      SERVICE,
      SPEC_HASH,
      BRANCH,
      ['--controls', 'gate.controls'],
      ...REPORTS,
      ['--include-content', 'remote.include-content'],
    ],
    notes: ['gate.exit-codes'],
    load: () => import('../commands/gate/check.ts'),
  }),
  remote({
    name: 'push',
    help: 'gate.push',
    parameters: [['<file>', 'gate.file'], SERVICE],
    load: () => import('../commands/gate/push.ts'),
  }),
  remote({
    name: 'accept',
    help: 'gate.accept',
    parameters: [['<name>', 'test-sets.which'], SERVICE, ['--at <version>', 'gate.at']],
    notes: ['gate.reason'],
    load: () => import('../commands/gate/accept.ts'),
  }),
];

const DRAFT_PUSH = remote({
  name: 'push',
  help: 'draft.push',
  parameters: [['<file>', 'draft.file'], SERVICE, ['--keep-draft', 'draft.keep-draft'], BRANCH],
  load: () => import('../commands/draft-push.ts'),
});

const TEST_SET: Parameter = ['<name>', 'test-sets.which'];
const FILE: Parameter[] = [['<file>', 'file'], ['--name <name>', 'test-sets.name'], ...IMPORTING];

const TEST_SETS: Definition[] = [
  remote({
    name: 'push',
    help: 'test-sets.push',
    parameters: [...FILE, OVERWRITE, ['--service <name>', 'test-sets.service'], BRANCH],
    load: () => import('../commands/test-sets/push.ts'),
  }),
  remote({
    name: 'preview',
    help: 'test-sets.preview',
    parameters: FILE,
    load: () => import('../commands/test-sets/preview.ts'),
  }),
  remote({
    name: 'holdout',
    help: 'test-sets.holdout',
    parameters: [TEST_SET, ['--share <share>', 'test-sets.share']],
    load: () => import('../commands/test-sets/holdout.ts'),
  }),
  ...VARIANT_COMMANDS,
  ...listingCommands('test-sets', TEST_SET),
  exporting('export', 'test-set', [TEST_SET, ['--at <version>', 'export.at']]),
  exporting('template', 'template', []),
];

/** The commands that talk to a server. */
export const REMOTE_COMMANDS: Definition[] = [
  { name: 'runs', help: 'runs.group', commands: RUNS },
  { name: 'gate', help: 'gate.group', commands: GATE },
  remote({
    name: 'publish',
    help: 'publish.command',
    parameters: [
      SERVICE,
      ['--spec-hash <hash>', 'publish.spec-hash'],
      ['--risk-note <text>', 'publish.risk-note'],
      ['--override <reason>', 'publish.override'],
    ],
    notes: ['gate.exit-codes'],
    load: () => import('../commands/publish.ts'),
  }),
  remote({
    name: 'withdraw',
    help: 'withdraw.command',
    parameters: [SERVICE, ['--at <version>', 'withdraw.at']],
    load: () => import('../commands/withdraw.ts'),
  }),
  remote({
    name: 'webhooks',
    help: 'webhooks.command',
    parameters: [],
    notes: ['webhooks.exit-codes'],
    load: () => import('../commands/webhooks.ts'),
  }),
  { name: 'services', help: 'listing.services', commands: listingCommands('services', ['<name>', 'listing.service']) },
  { name: 'draft', help: 'draft.group', commands: [DRAFT_PUSH] },
  { name: 'test-sets', help: 'test-sets.group', commands: TEST_SETS },
  remote({
    name: 'usage',
    help: 'spending.usage',
    parameters: [['--month <month>', 'spending.month']],
    load: () => import('../commands/spending/usage.ts'),
  }),
  remote({
    name: 'monthly-cap',
    help: 'spending.monthly-cap',
    parameters: [['<cap>', 'spending.cap']],
    load: () => import('../commands/spending/monthly-cap.ts'),
  }),
  remote({
    name: 'doctor',
    help: 'doctor',
    parameters: [['--config <file>', 'config']],
    load: () => import('../commands/doctor.ts'),
  }),
];
