import { type Definition, remote } from './definition.ts';
import { SERVICE } from './parameters.ts';

export const EVIDENCE_COMMANDS: Definition = {
  name: 'evidence',
  help: 'evidence.group',
  commands: [
    {
      name: 'verify',
      help: 'evidence.verify',
      parameters: [
        ['<file>', 'evidence.file'],
        ['--key <id...>', 'evidence.key'],
        ['--keys <file>', 'evidence.key-list'],
        ['--report <file>', 'evidence.report'],
        ['--json', 'json'],
      ],
      notes: ['evidence.exit-codes'],
      load: () => import('../commands/evidence/verify.ts'),
    },
    remote({
      name: 'get',
      help: 'evidence.get',
      parameters: [
        SERVICE,
        ['--at <version>', 'evidence.at'],
        ['--out <file>', 'evidence.out'],
        ['--include-content', 'evidence.include-content'],
      ],
      load: () => import('../commands/evidence/get.ts'),
    }),
    remote({
      name: 'withdrawal',
      help: 'withdraw.get',
      parameters: [SERVICE, ['--at <version>', 'withdraw.at'], ['--out <file>', 'evidence.out']],
      load: () => import('../commands/evidence/withdrawal.ts'),
    }),
    remote({
      name: 'period',
      help: 'period.command',
      parameters: [
        SERVICE,
        ['--from <day>', 'period.from'],
        ['--to <day>', 'period.to'],
        ['--out <file>', 'evidence.out'],
      ],
      load: () => import('../commands/evidence/period.ts'),
    }),
    remote({ name: 'keys', help: 'evidence.keys', parameters: [], load: () => import('../commands/evidence/keys.ts') }),
  ],
};
