import { type CommandDefinition, type Definition, type Parameter, remote } from './definition.ts';
import { exporting } from './exporting.ts';
import { BRANCH, PAGING, PANEL, REPORTS, RUN, SERVICE, SPEC_HASH, SPENDING } from './parameters.ts';

const ID: Parameter = ['<id>', 'runs.id'];
const JUDGE: Parameter = ['--judge <model>', 'runs.judge'];
const CONTENT: Parameter = ['--include-content', 'remote.include-content'];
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

function deriving(name: 'resume' | 'retry' | 'judge-again' | 'score-again', mode: string = name): CommandDefinition {
  return remote({
    name,
    help: `runs.${name}`,
    parameters: [RUN, JUDGE, PANEL, ...STARTING],
    notes: ['exit-codes'],
    implies: { mode },
    load: () => import('../commands/runs/derive.ts'),
  });
}

export const RUNS: Definition[] = [
  remote({
    name: 'start',
    help: 'runs.start',
    parameters: [
      SERVICE,
      ['--all', 'runs.all'],
      ['--test-set <name...>', 'runs.test-set'],
      ['--case <id...>', 'runs.case'],
      SPEC_HASH,
      BRANCH,
      ['--repetitions <n>', 'repetitions'],
      ['--environment <name>', 'runs.environment'],
      ['--only-changed', 'runs.only-changed'],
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
      ['--branch <name>', 'runs.only.branch'],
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
    parameters: [
      RUN,
      ['[baseline]', 'runs.baseline'],
      ['--baseline <run>', 'runs.baseline'],
      ['--fail-on <what>', 'runs.fail-on'],
      ['--markdown <file>', 'markdown'],
      CONTENT,
      ...PAGING,
    ],
    notes: ['runs.compare-codes'],
    load: () => import('../commands/runs/compare.ts'),
  }),
  remote({
    name: 'parity',
    help: 'runs.parity',
    parameters: [RUN, ['--margin <share>', 'runs.margin'], ['--variant <kind>', 'runs.variant'], CONTENT, ...PAGING],
    load: () => import('../commands/runs/parity.ts'),
  }),
  exporting('export', 'run', [RUN]),
  exporting('export-comparison', 'comparison', [RUN, ['--baseline <run>', 'runs.baseline']]),
  deriving('resume'),
  deriving('retry', 'retry-errors'),
  deriving('judge-again'),
  deriving('score-again'),
];
