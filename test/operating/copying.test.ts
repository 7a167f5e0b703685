import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { backUp, Database, restore } from '#database';
import { Runs } from '#platform';
import { FakeProvider, judgeReply, TestHost } from '#testing';
import { newDatabase, newDataFolder, newOwnedDatabase, scratchFolder, testOnServer } from '../support/databases.ts';
import { EXHAUSTIVE } from '../support/exhaustive.ts';
import { Command } from '../support/processes.ts';
import { eventually, judgedCases, modelSettings, SPEC } from '../support/world.ts';

const AWKWARD = 'q "a", (b) \\ \u0000 \u2028 \n NULL {æ} 🙂';

const source = { folder: undefined };
const backup = () => join(source.folder, 'backup.gz');
let provider, finished, unfinished, original;

const etterprov = (...args) => new Command(['database', ...args]).ended;
const startOn = (database, options) => TestHost.start({ ...modelSettings(provider), database, ...options });

/** Each tenant's rows as that tenant sees them, and what guards the tables. */
async function contentsOf(location) {
  const database = await Database.open(location, []);
  const all = async (text) => (await database.outsideTenants(text)).rows;
  try {
    const tables = await all(`
      SELECT relname, relforcerowsecurity,
        ARRAY(SELECT conname::text FROM pg_constraint WHERE conrelid = c.oid AND contype = 'f' ORDER BY 1) AS keys,
        ARRAY(SELECT tgname || tgenabled::text FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal ORDER BY 1) AS triggers
      FROM pg_class c WHERE relnamespace = 'etterprov'::regnamespace AND relkind = 'r' AND relname <> 'migrations' ORDER BY 1`);
    const rows = {};
    for (const tenant of await database.acrossTenants('comparing'))
      for (const { relname } of tables) {
        const found = await database.inTenant(tenant, (transaction) => transaction.rows(`SELECT * FROM ${relname}`));
        rows[`${tenant} ${relname}`] = new Set(found.map((row) => JSON.stringify(row)));
      }
    return { tables, rows, keys: await all('SELECT id, public_key FROM etterprov.signing_keys') };
  } finally {
    await database.close();
  }
}

beforeAll(async () => {
  let stalls = false;
  provider = await FakeProvider.start((request) => (stalls ? { stall: true } : (judgeReply(request) ?? AWKWARD)));
  source.folder = newDataFolder();
  const host = await startOn(source, { worker: { handoverSeconds: 0 } });
  finished = await host.run('basics', SPEC, judgedCases(EXHAUSTIVE ? 120 : 12));
  host.caller.tenant = 'other';
  await host.run('basics', SPEC, judgedCases(1));
  stalls = true;
  provider.requests.length = 0;
  unfinished = await host.get(Runs).start(host.caller, 'basics', { testSet: 'basics' });
  await eventually(() => provider.requests.length > 0);
  await host.close();
  stalls = false;
  original = await contentsOf(source);
  await backUp(source, backup());
});

afterAll(() => provider.close());

async function expectToWorkOn(database) {
  expect(await contentsOf(database)).toEqual(original);
  const host = await startOn(database);
  try {
    const runs = host.get(Runs);
    expect((await runs.attempts(host.caller, finished.id)).items[0].output).toBe(AWKWARD);
    expect((await runs.wait({ ...host.caller, tenant: 'other' }, unfinished.id)).state).toBe('completed');
    const next = await host.run('basics', SPEC, judgedCases(1));
    expect((await runs.list(host.caller)).items.map(({ id }) => id)).toEqual([next.id, finished.id]);
  } finally {
    await host.close();
  }
}

test('a restored backup holds the same rows under the same guards, and work goes on in it', async () => {
  const folder = newDataFolder();
  expect(await etterprov('restore', backup(), '--data', folder)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('1 evaluation was unfinished'),
  });
  await expectToWorkOn({ folder });
});

testOnServer('the embedded database moves to a server, as an owner with no special rights', async () => {
  const target = await newOwnedDatabase();
  expect(await etterprov('move', '--data', source.folder, '--database-url', target.url)).toMatchObject({ code: 0 });
  await expectToWorkOn(target);
  await expect(backUp(target, join(scratchFolder(), 'partial'))).rejects.toThrow('BYPASSRLS');
});

test('a backup is for its owner alone, and overwrites no file', async () => {
  expect(statSync(backup()).mode & 0o077).toBe(0);
  const before = readFileSync(backup());
  expect(await etterprov('backup', backup(), '--data', source.folder)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('already a file'),
  });
  expect(readFileSync(backup())).toEqual(before);
});

test('a folder without a database is not backed up as an empty one', async () => {
  const folder = join(scratchFolder(), 'misspelt');
  await expect(backUp({ folder }, `${folder}.gz`)).rejects.toThrow('no database in the folder');
  expect([existsSync(folder), existsSync(`${folder}.gz`)]).toEqual([false, false]);
});

test('a backup holds no session, so a restore brings back none that has ended', async () => {
  const [location, path] = [{ folder: newDataFolder() }, join(scratchFolder(), 'backup.gz')];
  const database = await Database.open(location, []);
  await database.outsideTenants(`INSERT INTO etterprov.sessions VALUES (gen_random_uuid(), 'token', 'infinity')`);
  await database.close();
  expect(await backUp(location, path)).toMatchObject({ rows: 0 });
});

test('a restore overwrites no data', async () => {
  await expect(restore(backup(), source)).rejects.toThrow('already holds data');
  expect(await contentsOf(source)).toEqual(original);
});

test('a backup that is cut short, changed or from a newer version restores nothing', async () => {
  const [target, path] = [await newDatabase(), join(scratchFolder(), 'bad')];
  const bytes = readFileSync(backup());
  const edited = (edit) => gzipSync(edit(gunzipSync(bytes).toString()));
  for (const [content, problem] of [
    ['', 'damaged'],
    ['cases: []', 'damaged'],
    [bytes.subarray(0, -200), 'damaged'],
    [edited((text) => text.replace(/.*\n$/, '')), 'damaged'],
    [edited((text) => text.replace(',passed,', ',failed,')), 'these tables: attempts.'],
    [edited((text) => text.replace('"migrations":[', '$&"Later1",')), 'newer version'],
  ]) {
    writeFileSync(path, content);
    await expect(restore(path, target)).rejects.toThrow(problem);
  }
  expect((await contentsOf(target)).rows).toEqual({});
});
