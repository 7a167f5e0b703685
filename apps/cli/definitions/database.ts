import { DEFAULTS } from '../defaults.ts';
import type { Definition, Parameter } from './definition.ts';

const URL: Parameter = ['--database-url <url>', 'database-url'];
const FOLDER: Parameter = ['--data <folder>', 'data', DEFAULTS.data];

export const DATABASE_COMMANDS: Definition = {
  name: 'database',
  help: 'database.group',
  commands: [
    {
      name: 'backup',
      help: 'database.backup',
      parameters: [['<file>', 'database.file'], FOLDER, URL],
      load: () => import('../commands/database/backup.ts'),
    },
    {
      name: 'restore',
      help: 'database.restore',
      parameters: [['<file>', 'database.file'], FOLDER, URL],
      load: () => import('../commands/database/restore.ts'),
    },
    {
      name: 'move',
      help: 'database.move',
      parameters: [FOLDER, ['--database-url <url>', 'database.target']],
      load: () => import('../commands/database/move.ts'),
    },
    {
      name: 'migrations',
      help: 'database.migrations',
      parameters: [
        ['--database-url <url>', 'database.compared'],
        ['--grant-to <role>', 'database.grant-to'],
      ],
      load: () => import('../commands/database/migrations.ts'),
    },
  ],
};
