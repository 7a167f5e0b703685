import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { Database } from '#database';
import { Retention } from '#platform';
import { TestHost } from '#testing';
import { withoutTriggers } from '../audit/support.ts';
import { unpackedFolder } from '../format-1/support.ts';
import { newDataFolder } from '../support/databases.ts';
import { slowTest } from '../support/exhaustive.ts';
import { eventually, judgedCases, times, useWorld } from '../support/world.ts';
import { filesHolding, scriptOn } from './support.ts';

/** No part of it repeats, so it stands whole at the start of a compressed text too. */
const NAME = 'Qzjxwv';

const world = useWorld((settings) => ({ ...settings, database: { folder: newDataFolder() } }));

async function using(folder, work = async () => {}) {
  const database = await Database.open({ folder }, []);
  const sql = (text, values) => database.inTenant('a', (transaction) => transaction.rows(text, values));
  const erase = async (text) => {
    await database.inTenant('a', (transaction) => Object.assign(transaction, { erasesTexts: true }).rows(text));
    await database.scrub();
  };
  return work({ database, sql, erase }).finally(() => database.close());
}

const SAVE = 'INSERT INTO services (name, draft) SELECT * FROM unnest($1::text[], $2::json[])';
const noise = (bytes) => randomBytes(bytes).toString('hex');

test('no file holds an erased text, whether short, compressed, stored apart, indexed or sampled, and the rest is whole', async () => {
  const folder = newDataFolder();
  const shapes = [
    (text) => text,
    (text) => text + 'ab'.repeat(3000),
    (text) => `${noise(300)}${text}`.repeat(40) + noise(9000),
  ];
  const names = times(3000, (n) => `${String(n).padStart(4, '0')} ${n % 2 ? NAME : 'kept'}`);
  const drafts = names.map((name, n) => JSON.stringify(shapes[n < 300 ? n % 3 : 0](name.slice(5))));
  const kept = names.flatMap((name, n) => (name.includes(NAME) ? [] : { name, draft: JSON.parse(drafts[n]) }));
  await using(folder, async ({ database, sql, erase }) => {
    await sql(SAVE, [names, drafts]);
    await sql(`UPDATE services SET draft = draft::text::json WHERE name < '0200'`);
    // Leaves the texts in files of the log that are kept for later use.
    await database.outsideTenants('ANALYZE; SELECT pg_switch_wal(); CHECKPOINT');
    expect(filesHolding(folder, NAME).length).toBeGreaterThanOrEqual(5);

    await erase(`DELETE FROM services WHERE name LIKE '%${NAME}'`);
    expect(filesHolding(folder, NAME.slice(0, 5), NAME.slice(1))).toEqual([]);
  });
  expect(await using(folder, ({ sql }) => sql('SELECT name, draft FROM services ORDER BY name'))).toEqual(kept);
});

slowTest('the samples of a table go when its last row is erased', async () => {
  const folder = newDataFolder();
  await using(folder, async ({ database, sql, erase }) => {
    await sql(SAVE, [times(5, (n) => NAME + n), times(5, () => '{}')]);
    await database.outsideTenants('ANALYZE etterprov.services');
    await erase('DELETE FROM services');
  });
  expect(filesHolding(folder, NAME)).toEqual([]);
});

test('a crash between an erasure and its scrub is made up for at the next start, with the files that it left', async () => {
  const folder = newDataFolder();
  const script = `
    await save('kept');
    await save('${NAME}');
    await database.inTenant('a', (transaction) =>
      Object.assign(transaction, { erasesTexts: true }).rows("DELETE FROM services WHERE name <> 'kept'"));
    await database.inTenant('a', async (transaction) => {
      await transaction.rows("SET LOCAL ROLE none; CREATE TABLE half_made AS SELECT '${NAME}'; CHECKPOINT");
      process.kill(process.pid, 'SIGKILL');
    });`;
  expect(spawnSync(process.execPath, scriptOn(folder, script)).signal).toBe('SIGKILL');
  expect(filesHolding(folder, NAME)).not.toEqual([]);
  await using(folder);
  expect(filesHolding(folder, NAME)).toEqual([]);
});

test('what format 1 had deleted, and what a migration drops, is gone after the first start', async () => {
  const { folder } = unpackedFolder();
  const asFormat1 = `
    const { PGlite } = await import('@electric-sql/pglite');
    const database = await PGlite.create(${JSON.stringify(join(folder, 'postgres'))});
    await database.exec(\`
      SET search_path = etterprov;
      INSERT INTO services (tenant, name, draft) VALUES ('a', '${NAME}', '{}');
      DELETE FROM services WHERE tenant = 'a';
      ALTER TABLE test_sets ADD dropped text; UPDATE test_sets SET dropped = '${NAME}'; ANALYZE;
      ALTER TABLE test_sets DROP dropped\`);
    await database.close();`;
  spawnSync(process.execPath, ['--input-type=module', '--eval', asFormat1]);
  expect(filesHolding(folder, NAME)).not.toEqual([]);
  await using(folder);
  expect(filesHolding(folder, NAME)).toEqual([]);
});

test('no file holds the answers of a run that has expired by itself', async () => {
  const { folder } = world.options.database;
  world.answer = () => `q ${NAME}`;
  const { id } = await world.run(judgedCases(3));
  await withoutTriggers(world, 'runs', `UPDATE runs SET ended_at = now() - interval '9 days' WHERE true`);
  await world.host.get(Retention).set(world.caller, { days: 1 });
  expect(filesHolding(folder, NAME)).not.toEqual([]);
  await world.restart();
  await eventually(async () => (await world.runs.get(world.caller, id)).textsErasedAt !== null);
  await world.host.close();
  expect(filesHolding(folder, NAME)).toEqual([]);
  world.host = await TestHost.start(world.options);
});
