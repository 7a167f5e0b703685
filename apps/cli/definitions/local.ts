import { DEFAULTS } from '../defaults.ts';
import { DATABASE_COMMANDS } from './database.ts';
import type { Definition } from './definition.ts';
import { IMPORTING, OVERWRITE, PANEL, REPORTS, SPENDING } from './parameters.ts';

/** The commands that need no server. */
export const LOCAL_COMMANDS: Definition[] = [
  { name: 'init', help: 'init', parameters: [], load: () => import('../commands/init.ts') },
  {
    name: 'run',
    help: 'run',
    parameters: [
      ['<file>', 'file'],
      ['--config <file>', 'config'],
      ['--service <name>', 'service'],
      ['--repetitions <n>', 'repetitions'],
      ['--concurrency <n>', 'concurrency'],
      ['--environment <name>', 'runs.environment'],
      ['--rubric <files...>', 'rubrics.for-run'],
      PANEL,
      ['--no-judge', 'no-judge'],
      ['--resume', 'resume'],
      ['--only-changed', 'runs.only-changed'],
      ['--gate <file>', 'local-gate.gate'],
      ['--baseline <file>', 'local-gate.baseline'],
      ['--keys <file>', 'local-gate.keys'],
      ['--key <id...>', 'local-gate.key'],
      ['--first-version', 'local-gate.first-version'],
      ['--accept-cases <reason>', 'local-gate.accept-cases'],
      ['--ready-url <address>', 'local-gate.ready-url'],
      ['--ready-timeout <seconds>', 'local-gate.ready-timeout', DEFAULTS.readySeconds],
      ...SPENDING,
      ['--json', 'json'],
      ['--include-content', 'include-content'],
      ...REPORTS,
      ...IMPORTING,
      OVERWRITE,
      ['--data <folder>', 'data', DEFAULTS.data],
      ['--database-url <url>', 'database-url'],
      ['--tenant <name>', 'tenant', DEFAULTS.tenant],
    ],
    notes: ['exit-codes', 'local-gate.exit-codes'],
    load: () => import('../commands/run-start.ts'),
  },
  {
    name: 'serve',
    help: 'serve',
    parameters: [
      ['--config <file>', 'config'],
      ['--port <n>', 'port', DEFAULTS.port],
      ['--host <address>', 'host', DEFAULTS.host],
      ['--role <role>', 'role'],
      ['--data <folder>', 'data', DEFAULTS.data],
      ['--database-url <url>', 'database-url'],
    ],
    load: () => import('../commands/serve.ts'),
  },
  {
    name: 'demo',
    help: 'demo',
    parameters: [
      ['--config <file>', 'config'],
      ['--port <n>', 'port', DEFAULTS.port],
      ['--data <folder>', 'data', DEFAULTS.demoData],
    ],
    load: () => import('../commands/demo.ts'),
  },
  DATABASE_COMMANDS,
];
