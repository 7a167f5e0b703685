import cli from './cli.json' with { type: 'json' };
import database from './database.json' with { type: 'json' };
import demo from './demo.json' with { type: 'json' };
import * as inPortal from './in-portal.ts';
import otlp from './otlp.json' with { type: 'json' };
import remote from './remote.json' with { type: 'json' };
import server from './server.json' with { type: 'json' };
import webhooks from './webhooks.json' with { type: 'json' };

export const nb = { ...inPortal, cli, database, demo, otlp, remote, server, webhooks };
