import { type Definition, remote } from './definition.ts';
import { SERVICE } from './parameters.ts';

export const WATCH_COMMANDS: Definition = {
  name: 'watch',
  help: 'watch.group',
  commands: [
    remote({
      name: 'push',
      help: 'watch.push',
      parameters: [['<file>', 'watch.file'], SERVICE],
      load: () => import('../commands/watch/push.ts'),
    }),
    remote({
      name: 'check',
      help: 'watch.check',
      parameters: [SERVICE, ['--test-now', 'watch.test-now']],
      load: () => import('../commands/watch/check.ts'),
    }),
    remote({
      name: 'acknowledge',
      help: 'watch.acknowledge',
      parameters: [['<alarm>', 'watch.alarm'], SERVICE],
      load: () => import('../commands/watch/acknowledge.ts'),
    }),
  ],
};
