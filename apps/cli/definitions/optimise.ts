import { type CommandDefinition, type Definition, type Parameter, remote } from './definition.ts';
import { PAGING, SERVICE } from './parameters.ts';

const ID: Parameter = ['<id>', 'optimise.id'];

function turning(name: 'on' | 'off'): CommandDefinition {
  return remote({
    name,
    help: `optimise.${name}`,
    parameters: [SERVICE],
    implies: { enabled: name === 'on' },
    load: () => import('../commands/optimise/setting.ts'),
  });
}

function acting(name: 'get' | 'wait' | 'cancel' | 'approve' | 'reject', ...parameters: Parameter[]): CommandDefinition {
  return remote({
    name,
    help: `optimise.${name}`,
    parameters: [ID, ...parameters],
    notes: name === 'wait' ? ['optimise.exit-codes'] : [],
    implies: { action: name },
    load: () => import('../commands/optimise/act.ts'),
  });
}

export const OPTIMISE_COMMANDS: Definition = {
  name: 'optimise',
  help: 'optimise.group',
  commands: [
    turning('on'),
    turning('off'),
    remote({
      name: 'start',
      help: 'optimise.start',
      parameters: [
        SERVICE,
        ['--test-set <name>', 'optimise.test-set'],
        ['--rounds <n>', 'optimise.rounds'],
        ['--candidates <n>', 'optimise.candidates'],
        ['--proposer <model>', 'optimise.proposer'],
        ['--repetitions <n>', 'repetitions'],
        ['--concurrency <n>', 'concurrency'],
        ['--environment <name>', 'runs.environment'],
        ['--max-cost <amount>', 'optimise.max-cost'],
        ['--estimate', 'estimate'],
        ['--wait', 'optimise.wait'],
      ],
      notes: ['optimise.exit-codes'],
      load: () => import('../commands/optimise/start.ts'),
    }),
    remote({
      name: 'list',
      help: 'optimise.list',
      parameters: [SERVICE, ...PAGING],
      load: () => import('../commands/optimise/list.ts'),
    }),
    acting('get'),
    acting('wait'),
    acting('cancel'),
    acting('approve', ['--anyway', 'optimise.anyway']),
    acting('reject'),
  ],
};
