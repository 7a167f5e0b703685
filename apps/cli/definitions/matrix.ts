import { type Definition, type Parameter, remote } from './definition.ts';
import { PAGING, SERVICE, SPEC_HASH } from './parameters.ts';

const CONFIRMING: Parameter[] = [
  ['--retry-errors', 'matrix.retry-errors'],
  ['--estimate', 'estimate'],
  ['--confirm <code>', 'matrix.confirm'],
  ['--yes', 'matrix.yes'],
  ['--wait', 'matrix.wait'],
];

function following(group: 'matrix' | 'model-check'): Definition[] {
  return [
    remote({
      name: 'list',
      help: 'matrix.list',
      parameters: PAGING,
      implies: { group },
      load: () => import('../commands/matrix/list.ts'),
    }),
    ...(['get', 'wait', 'cancel'] as const).map((action) =>
      remote({
        name: action,
        help: `matrix.${action}`,
        parameters: [['<id>', 'matrix.id']],
        notes: action === 'wait' ? [`${group}.exit-codes`] : [],
        implies: { group, action },
        load: () => import('../commands/matrix/act.ts'),
      }),
    ),
  ];
}

const MATRIX: Definition[] = [
  remote({
    name: 'start',
    help: 'matrix.start',
    parameters: [
      SERVICE,
      ['--model <name...>', 'matrix.model'],
      ['--test-set <name...>', 'runs.test-set'],
      SPEC_HASH,
      ['--max-cost <amount>', 'max-cost'],
      ...CONFIRMING,
    ],
    notes: ['matrix.exit-codes'],
    load: () => import('../commands/matrix/start-matrix.ts'),
  }),
  ...following('matrix'),
];

const MODEL_CHECK: Definition[] = [
  remote({
    name: 'start',
    help: 'model-check.start',
    parameters: [
      ['--candidate <model>', 'model-check.candidate'],
      ['--current <model>', 'model-check.current'],
      ...CONFIRMING,
    ],
    notes: ['model-check.exit-codes'],
    load: () => import('../commands/matrix/start-check.ts'),
  }),
  ...following('model-check'),
  remote({
    name: 'release',
    help: 'model-check.release',
    parameters: [['[model]', 'model-check.model']],
    load: () => import('../commands/matrix/release.ts'),
  }),
];

export const MATRIX_COMMANDS: Definition[] = [
  { name: 'matrix', help: 'matrix.group', commands: MATRIX },
  { name: 'model-check', help: 'model-check.group', commands: MODEL_CHECK },
];
