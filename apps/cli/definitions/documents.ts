import { type Definition, type Parameter, remote } from './definition.ts';
import { PAGING } from './parameters.ts';
import { TASK, TEST_SET } from './proposals.ts';

const NAME: Parameter = ['<name>', 'documents.name'];

export const DOCUMENT_COMMANDS: Definition = {
  name: 'documents',
  help: 'documents.group',
  commands: [
    remote({
      name: 'push',
      help: 'documents.push',
      parameters: [['<files...>', 'documents.files'], TEST_SET],
      load: () => import('../commands/documents/push.ts'),
    }),
    remote({
      name: 'list',
      help: 'documents.list',
      parameters: [TEST_SET],
      load: () => import('../commands/documents/list.ts'),
    }),
    remote({
      name: 'passages',
      help: 'documents.passages',
      parameters: [NAME, TEST_SET, ['--uncovered', 'documents.uncovered'], ...PAGING],
      load: () => import('../commands/documents/passages.ts'),
    }),
    remote({
      name: 'draft',
      help: 'documents.draft',
      parameters: [
        TEST_SET,
        ['--cases <n>', 'documents.cases'],
        ['--languages <codes>', 'documents.languages'],
        ['--unanswerable <share>', 'documents.unanswerable'],
        ...TASK,
      ],
      load: () => import('../commands/documents/draft.ts'),
    }),
    remote({
      name: 'remove',
      help: 'documents.remove',
      parameters: [NAME, TEST_SET],
      load: () => import('../commands/documents/remove.ts'),
    }),
  ],
};
