import { type Definition, remote } from './definition.ts';
import { RUN } from './parameters.ts';

export const RUBRIC_COMMANDS: Definition = {
  name: 'rubrics',
  help: 'rubrics.group',
  commands: [
    remote({
      name: 'push',
      help: 'rubrics.push',
      parameters: [['<file>', 'rubrics.file']],
      load: () => import('../commands/rubrics/push.ts'),
    }),
    remote({
      name: 'list',
      help: 'rubrics.list',
      parameters: [['--examples', 'rubrics.examples']],
      load: () => import('../commands/rubrics/list.ts'),
    }),
    remote({
      name: 'try',
      help: 'rubrics.try',
      parameters: [RUN, ['<file>', 'rubrics.file'], ['--answers <n>', 'rubrics.answers']],
      load: () => import('../commands/rubrics/try.ts'),
    }),
  ],
};
