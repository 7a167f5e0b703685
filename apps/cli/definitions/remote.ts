import {
  type CommandDefinition,
  type Definition,
  IMPORTING,
  PANEL,
  type Parameter,
  REPORTS,
  SPENDING,
} from './definition.ts';

const SERVICE: Parameter = ['--service <name>', 'remote.service'];
const SPEC_HASH: Parameter = ['--spec-hash <hash>', 'remote.spec-hash'];
const ID: Parameter = ['<id>', 'runs.id'];
const RUN: Parameter = ['<run>', 'runs.run'];
const JUDGE: Parameter = ['--judge <model>', 'runs.judge'];
const CONTENT: Parameter = ['--include-content', 'remote.include-content'];
const PAGING: Parameter[] = [
  ['--limit <n>', 'runs.limit'],
  ['--cursor <cursor>', 'runs.cursor'],
];
const WAITING: Parameter[] = [
  ['--timeout <seconds>', 'runs.timeout'],
  ['--no-retry', 'runs.no-retry'],
  CONTENT,
  ...REPORTS,
];
const STARTING: Parameter[] = [
  ['--concurrency <n>', 'concurrency'],
  ['--idempotency-key <key>', 'runs.idempotency-key'],
  ...SPENDING,
  ['--wait', 'runs.and-wait'],
  ...WAITING,
];

export function remote({ parameters, notes = [], ...command }: CommandDefinition): CommandDefinition {
  return {
    ...command,
    parameters: [
      ...parameters,
      ['--json', 'json'],
      ['--reason <text>', 'remote.reason'],
      ['--url <address>', 'remote.url'],
      ['--tenant <name>', 'remote.tenant'],
    ],
    notes: ['remote.key', ...notes],
  };
}

function deriving(name: 'resume' | 'retry' | 'judge-again', mode: string = name): CommandDefinition {
  return remote({
    name,
    help: `runs.${name}`,
    parameters: [RUN, JUDGE, PANEL, ...STARTING],
    notes: ['exit-codes'],
    implies: { mode },
    load: () => import('../commands/runs/derive.ts'),
  });
}

function exporting(
  name: string,
  subject: 'test-set' | 'template' | 'run' | 'comparison',
  parameters: Parameter[],
): CommandDefinition {
  return remote({
    name,
    help: `export.${subject}`,
    parameters: [...parameters, ['--out <file>', 'export.out']],
    implies: { subject },
    load: () => import('../commands/export.ts'),
  });
}

const RUNS: Definition[] = [
  remote({
    name: 'start',
    help: 'runs.start',
    parameters: [
      SERVICE,
      ['--all', 'runs.all'],
      ['--test-set <name...>', 'runs.test-set'],
      ['--case <id...>', 'runs.case'],
      SPEC_HASH,
      ['--repetitions <n>', 'repetitions'],
      ['--environment <name>', 'runs.environment'],
      ['--stop-early', 'runs.stop-early'],
      JUDGE,
      PANEL,
      ['--no-judge', 'no-judge'],
      ...STARTING,
    ],
    notes: ['exit-codes'],
    load: () => import('../commands/runs/start.ts'),
  }),
  remote({
    name: 'list',
    help: 'runs.list',
    parameters: [
      ['--service <name>', 'runs.only.service'],
      ['--test-set <name>', 'runs.only.test-set'],
      ['--spec-hash <hash>', 'runs.only.spec-hash'],
      ['--state <state>', 'runs.only.state'],
      ...PAGING,
    ],
    load: () => import('../commands/runs/list.ts'),
  }),
  remote({
    name: 'get',
    help: 'runs.get',
    parameters: [ID, CONTENT, ...REPORTS],
    load: () => import('../commands/runs/get.ts'),
  }),
  remote({
    name: 'wait',
    help: 'runs.wait',
    parameters: [ID, ...WAITING],
    notes: ['exit-codes'],
    load: () => import('../commands/runs/wait.ts'),
  }),
  remote({ name: 'cancel', help: 'runs.cancel', parameters: [ID], load: () => import('../commands/runs/cancel.ts') }),
  remote({
    name: 'compare',
    help: 'runs.compare',
    parameters: [RUN, ['[baseline]', 'runs.baseline'], ['--baseline <run>', 'runs.baseline'], CONTENT, ...PAGING],
    load: () => import('../commands/runs/compare.ts'),
  }),
  exporting('export', 'run', [RUN]),
  exporting('export-comparison', 'comparison', [RUN, ['--baseline <run>', 'runs.baseline']]),
  deriving('resume'),
  deriving('retry', 'retry-errors'),
  deriving('judge-again'),
];

const GATE: Definition[] = [
  remote({
    name: 'check',
    help: 'gate.check',
    parameters: [SERVICE, SPEC_HASH, ...REPORTS],
    notes: ['gate.exit-codes'],
    load: () => import('../commands/gate-check.ts'),
  }),
  remote({
    name: 'push',
    help: 'gate.push',
    parameters: [['<file>', 'gate.file'], SERVICE],
    load: () => import('../commands/gate-push.ts'),
  }),
];

const DRAFT_PUSH = remote({
  name: 'push',
  help: 'draft.push',
  parameters: [['<file>', 'draft.file'], SERVICE, ['--keep-draft', 'draft.keep-draft']],
  load: () => import('../commands/draft-push.ts'),
});

const TEST_SET: Parameter = ['<name>', 'test-sets.which'];
const FILE: Parameter[] = [['<file>', 'file'], ['--name <name>', 'test-sets.name'], ...IMPORTING];

const TEST_SETS: Definition[] = [
  remote({
    name: 'push',
    help: 'test-sets.push',
    parameters: [...FILE, ['--service <name>', 'test-sets.service']],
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
  { name: 'draft', help: 'draft.group', commands: [DRAFT_PUSH] },
  { name: 'test-sets', help: 'test-sets.group', commands: TEST_SETS },
  remote({
    name: 'usage',
    help: 'spending.usage',
    parameters: [['--month <month>', 'spending.month']],
    load: () => import('../commands/usage.ts'),
  }),
  remote({
    name: 'monthly-cap',
    help: 'spending.monthly-cap',
    parameters: [['<cap>', 'spending.cap']],
    load: () => import('../commands/monthly-cap.ts'),
  }),
  remote({ name: 'doctor', help: 'doctor', parameters: [], load: () => import('../commands/doctor.ts') }),
];
