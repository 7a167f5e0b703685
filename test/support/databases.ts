import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterFile } from './cleanups.ts';

/** A superuser's URL. With it, the suite runs on that server instead of the embedded database. */
const SERVER_URL = process.env.ETTERPROV_TEST_DATABASE_URL;

const needingServer =
  (declare) =>
  (...rest) =>
    describe.runIf(SERVER_URL)('with a server', () => declare(...rest));

/** For what one connection cannot show, such as races. `-t 'with a server'` picks these tests. */
export const testOnServer = Object.assign(needingServer(test), { each: (table) => needingServer(test.each(table)) });

export async function onServer(statement, url = SERVER_URL) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(statement).finally(() => client.end());
}

export function scratchFolder() {
  const folder = mkdtempSync(join(process.env.ETTERPROV_TEST_FOLDER, 'scratch-'));
  afterFile(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Making an embedded database takes seconds, so the first worker that needs one makes it, and all tests copy that. */
function template() {
  const folder = join(process.env.ETTERPROV_TEST_FOLDER, 'template');
  const script = `
    const { existsSync, promises: { mkdir, rename } } = await import('node:fs');
    const { setTimeout } = await import('node:timers/promises');
    const [, folder] = process.argv;
    if (await mkdir(folder + '-new').then(() => !existsSync(folder), () => false)) {
      const { Database, JobQueues } = await import('#database');
      const database = await Database.open({ folder: folder + '-new' }, []);
      const queues = new JobQueues(database, console.error);
      await queues.start();
      await queues.stop();
      await database.close();
      await rename(folder + '-new', folder);
    }
    while (!existsSync(folder)) await setTimeout(50);`;
  if (!existsSync(folder))
    execFileSync(process.execPath, ['--input-type=module', '--eval', script, folder], { timeout: 100_000 });
  return folder;
}

export function newDataFolder() {
  const folder = scratchFolder();
  cpSync(template(), folder, { recursive: true });
  return folder;
}

export async function newDatabase() {
  if (!SERVER_URL) return { folder: newDataFolder() };
  const name = `${process.env.ETTERPROV_TEST_PREFIX}_${randomUUID().replaceAll('-', '')}`;
  await onServer(`CREATE DATABASE ${name}`);
  return { url: Object.assign(new URL(SERVER_URL), { pathname: name }).href };
}

/** A role with no rights of its own, and the database's URL for it. */
export async function newRole(database, attributes = '') {
  const url = new URL(database.url);
  const role = url.pathname.slice(1);
  await onServer(`CREATE ROLE ${role} LOGIN PASSWORD 'test' ${attributes}`);
  return { role, url: Object.assign(url, { username: role, password: 'test' }).href };
}

/** A database on the server, reached as an ordinary role that may make schemas in it. */
export async function newOwnedDatabase(attributes) {
  const { role, url } = await newRole(await newDatabase(), attributes);
  await onServer(`GRANT CREATE ON DATABASE ${role} TO ${role}`);
  return { url };
}
