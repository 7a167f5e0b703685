import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Permission } from '#contracts';
import { JUDGE_MODEL, PRICES, SERVICE_MODEL } from './far-ends.js';
import { until } from './support.js';

const MAIN = fileURLToPath(new URL('../../dist/command/main.js', import.meta.url));
const ROLES = ['api', 'worker', 'all'];
const STALL_SECONDS = 5;

/** Its runs are the watch's, and are kept out of the others' accounts. */
export const WATCHED = 'agency-w';
export const TENANTS = ['agency-a', 'agency-b', 'agency-c', WATCHED];
export const keyOf = (tenant) => `key-of-${tenant}`;

/**
 * Three `etterprov serve` processes. Each start gets a new name, which is both its key at the provider and its name in
 * the database, so that both can tell who did what.
 */
export class Instances {
  /** Every process that has been started. */
  all = [];

  constructor(folder, postgres, farEnds, receiver) {
    Object.assign(this, { folder, postgres, receiver });
    writeFileSync(join(folder, 'etterprov.yaml'), JSON.stringify(configurationFor(farEnds)));
  }

  get ready() {
    return this.all.filter(({ state }) => state === 'ready');
  }

  /** All at once, so that they also race to migrate. */
  startAll() {
    return Promise.all(ROLES.map((role) => this.start(role)));
  }

  async start(role) {
    if (this.isClosed) return;
    const name = `${role}-${this.all.length + 1}`;
    const child = spawn(process.execPath, [MAIN, 'serve', '--port', '0', '--role', role], {
      cwd: this.folder,
      stdio: ['ignore', 'pipe', openSync(join(this.folder, `${name}.log`), 'a')],
      env: {
        ETTERPROV_DATABASE_URL: `${this.postgres.urlFor('app')}?application_name=${name}`,
        PROVIDER_KEY: `key-of-${name}`,
        ...Object.fromEntries(TENANTS.map((tenant, index) => [`KEY_${index}`, keyOf(tenant)])),
        ...Object.fromEntries(TENANTS.map((tenant, index) => [`HOOK_${index}`, `${this.receiver.url}/${tenant}`])),
        HOOK_SECRET: this.receiver.secret,
      },
    });
    const instance = { name, role, child, state: 'starting', ended: once(child, 'exit') };
    this.all.push(instance);
    child.on('exit', (code, signal) => {
      const expected = { killed: 'SIGKILL', stopping: 0 }[instance.state];
      if ((code ?? signal) !== expected)
        instance.problem = `${name} ended with ${code ?? signal} while ${instance.state}`;
      instance.state = 'ended';
    });
    let output = '';
    child.stdout.on('data', (text) => (output += text));
    instance.url = await until(`${name} to start`, () => {
      if (instance.problem) throw new Error(instance.problem);
      return /(http:\/\/[\d.]+:\d+)\S*\n/.exec(output)?.[1];
    });
    instance.state = 'ready';
  }

  signal(instance, signal) {
    instance.state = { SIGKILL: 'killed', SIGTERM: 'stopping', SIGSTOP: 'frozen', SIGCONT: 'ready' }[signal];
    instance.child.kill(signal);
    return instance.ended;
  }

  close() {
    this.isClosed = true;
    return Promise.all(this.all.filter(({ state }) => state !== 'ended').map((each) => this.signal(each, 'SIGKILL')));
  }
}

function configurationFor({ provider, remoteUrl }) {
  const retry = { times: 2, firstWaitMs: 50 };
  const connection = (api) => ({
    ...provider.connection(api),
    apiKey: undefined,
    apiKeyEnv: 'PROVIDER_KEY',
    timeoutSeconds: STALL_SECONDS,
    retry,
  });
  return {
    connections: { first: connection('openai-chat'), second: connection('anthropic') },
    models: {
      [SERVICE_MODEL]: { connection: 'first', price: { currency: 'NOK', ...PRICES.answers } },
      [JUDGE_MODEL]: { connection: 'second', price: { currency: 'NOK', ...PRICES.judges } },
    },
    judges: [JUDGE_MODEL],
    remoteServices: {
      agent: {
        revision: '1',
        models: [SERVICE_MODEL],
        environments: { default: { url: remoteUrl, apiKeyEnv: 'PROVIDER_KEY' } },
        timeoutSeconds: { setup: STALL_SECONDS, step: STALL_SECONDS, cleanup: STALL_SECONDS },
        retry,
      },
    },
    webhooks: Object.fromEntries(
      TENANTS.map((tenant, index) => [
        tenant,
        {
          urlEnv: `HOOK_${index}`,
          secretEnv: 'HOOK_SECRET',
          tenants: [tenant],
          events: ['run-finished', 'version-published', 'alarm-raised'],
        },
      ]),
    ),
    apiKeys: TENANTS.map((tenant, index) => ({
      name: tenant,
      keyEnv: `KEY_${index}`,
      tenant,
      permissions: Permission.options.filter((permission) => permission !== 'operate'),
    })),
  };
}
