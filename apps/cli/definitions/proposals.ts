import { type CommandDefinition, type Definition, type Parameter, remote } from './definition.ts';
import { PAGING } from './parameters.ts';

export const TEST_SET: Parameter = ['--test-set <name>', 'proposals.test-set'];

/** What every command that starts a task takes. */
export const TASK: Parameter[] = [
  ['--model <name>', 'proposals.model'],
  ['--max-cost <amount>', 'proposals.max-cost'],
  ['--estimate', 'estimate'],
  ['--wait', 'proposals.wait'],
];

function deciding(name: 'accept' | 'reject', decision: string): CommandDefinition {
  return remote({
    name,
    help: `proposals.${name}`,
    parameters: [['[ids...]', 'proposals.ids'], TEST_SET, ['--all', 'proposals.all']],
    implies: { decision },
    load: () => import('../commands/proposals/decide.ts'),
  });
}

function acting(name: 'wait' | 'cancel'): CommandDefinition {
  return remote({
    name,
    help: `proposals.${name}`,
    parameters: [TEST_SET],
    implies: { action: name },
    load: () => import('../commands/proposals/act.ts'),
  });
}

export const PROPOSAL_COMMANDS: Definition = {
  name: 'proposals',
  help: 'proposals.group',
  commands: [
    remote({
      name: 'list',
      help: 'proposals.list',
      parameters: [TEST_SET, ['--decision <name>', 'proposals.decision'], ...PAGING],
      load: () => import('../commands/proposals/list.ts'),
    }),
    deciding('accept', 'accepted'),
    deciding('reject', 'rejected'),
    remote({
      name: 'save',
      help: 'proposals.save',
      parameters: [TEST_SET],
      load: () => import('../commands/proposals/save.ts'),
    }),
    acting('wait'),
    acting('cancel'),
  ],
};
