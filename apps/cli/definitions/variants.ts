import { type Definition, type Parameter, remote } from './definition.ts';
import { TASK } from './proposals.ts';

const TEST_SET: Parameter = ['<name>', 'test-sets.which'];

export const VARIANT_COMMANDS: Definition[] = [
  remote({
    name: 'variants',
    help: 'variants.command',
    parameters: [
      TEST_SET,
      ['--kind <name...>', 'variants.kind'],
      ['--case <id...>', 'variants.case'],
      ['--tag <tag>', 'variants.tag'],
      ['--seed <n>', 'variants.seed'],
      ...TASK,
    ],
    load: () => import('../commands/test-sets/variants.ts'),
  }),
  remote({
    name: 'robustness',
    help: 'robustness.command',
    parameters: [
      TEST_SET,
      ['--service <name>', 'test-sets.service'],
      ['--language <code...>', 'robustness.language'],
      ['--secret <text>', 'robustness.secret'],
    ],
    load: () => import('../commands/test-sets/robustness.ts'),
  }),
];
