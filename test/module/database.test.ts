import pg from 'pg';
import { Database } from '#database';
import { TestHost } from '#testing';
import { hasOwnSession } from '../../libs/database/pooler.ts';
import { newDatabase, newDataFolder, newOwnedDatabase, onServer, testOnServer } from '../support/databases.ts';
import { judgedCases, SPEC, times, useWorld } from '../support/world.ts';

const world = useWorld();

const tenantTables = () =>
  world.sql(
    `SELECT relname AS name, relrowsecurity AND relforcerowsecurity AS forced FROM pg_class
     WHERE relnamespace = 'etterprov'::regnamespace AND relkind = 'r' AND relname <> 'migrations'`,
  );

test('every table forces row-level security', async () => {
  const tables = await tenantTables();
  expect(tables.length).toBeGreaterThan(5);
  expect(tables.filter(({ forced }) => !forced)).toEqual([]);
});

test("a query with no filter of its own sees nothing of another tenant's, and cannot write as one", async () => {
  await world.run(judgedCases(1));
  const owner = world.tenant;
  world.tenant = "someone'; RESET ROLE; --";
  for (const { name } of await tenantTables()) expect(await world.sql(`SELECT FROM ${name}`)).toEqual([]);
  await expect(world.sql(`INSERT INTO services (tenant, name, draft) VALUES ($1, 'x', '{}')`, [owner])).rejects.toThrow(
    'row-level security',
  );
});

test('the tenants are listed only for a named purpose', async () => {
  await world.sql('SELECT');
  expect(await world.host.get(Database).acrossTenants('a test')).toContain(world.tenant);
  expect(await world.host.get(Database).acrossTenants('')).toEqual([]);
});

test('transactions of different tenants at the same time do not mix', async () => {
  const seen = await Promise.all(
    times(50, (n) =>
      world.host.get(Database).inTenant(`${world.tenant}-${n}`, async (transaction) => {
        await transaction.rows(`INSERT INTO services (name, draft) VALUES ($1, '{}')`, [`s${n}`]);
        return transaction.rows('SELECT name FROM services');
      }),
    ),
  );
  expect(seen).toEqual(times(50, (n) => [{ name: `s${n}` }]));
});

test('a single statement that fails leaves nothing behind, and its connection works on', async () => {
  const once = (text) => world.host.get(Database).onceInTenant(world.tenant, { text, values: ['x'] });
  await expect(once(`INSERT INTO services (name, draft) VALUES ($1, '{}'), ($1, '{}')`)).rejects.toThrow(
    'duplicate key',
  );
  expect(await once('SELECT count(*)::int FROM services WHERE name = $1')).toEqual([{ count: 0 }]);
});

test('a named statement keeps its plan where there is no pooler', async () => {
  const text = `SELECT name FROM pg_prepared_statements WHERE name = 'kept'`;
  expect(await world.host.get(Database).onceInTenant(world.tenant, { name: 'kept', text })).toEqual([{ name: 'kept' }]);
});

test('a transaction that throws leaves nothing behind', async () => {
  const failing = world.host.get(Database).inTenant(world.tenant, async (transaction) => {
    await transaction.rows(`INSERT INTO services (name, draft) VALUES ('x', '{}')`);
    await transaction.rows('SELECT 1 / 0');
  });
  await expect(failing).rejects.toThrow('division by zero');
  expect(await world.sql('SELECT FROM services')).toEqual([]);
});

test("the module's tables are in schemas of its own, and its jobs hold no case text", async () => {
  await world.run([{ input: 'SECRET', expected: 'SECRET' }]);
  const schemas = await world.sql(
    `SELECT DISTINCT schemaname FROM pg_tables WHERE schemaname !~ '^(pg_|information_)' ORDER BY 1`,
  );
  expect(schemas.map(({ schemaname }) => schemaname)).toEqual(['etterprov', 'etterprov_jobs']);
  const { rows } = await world.host.get(Database).outsideTenants('SELECT * FROM etterprov_jobs.job');
  expect(JSON.stringify(rows)).toContain(world.tenant);
  expect(JSON.stringify(rows)).not.toContain('SECRET');
});

test('results are stored apart from the texts of cases, answers and judges', async () => {
  world.answer = () => 'SECRET answer';
  await world.run([{ input: 'SECRET input', expected: { contains: 'SECRET word', criteria: 'SECRET criterion' } }]);
  const holding = [];
  for (const { name } of await tenantTables()) {
    if (JSON.stringify(await world.sql(`SELECT * FROM ${name}`)).includes('SECRET')) holding.push(name);
  }
  expect(new Set(holding)).toEqual(new Set(['case_texts', 'answers', 'attempt_texts']));
});

test('a data folder is opened by one at a time', async () => {
  const folder = newDataFolder();
  const first = await Database.open({ folder }, []);
  await expect(Database.open({ folder }, [])).rejects.toMatchObject({ code: 'folder-in-use' });
  await first.close();
  await (await Database.open({ folder }, [])).close();
});

testOnServer.each(['', 'BYPASSRLS CREATEROLE'])(
  'tenants are kept apart when the host connects as an ordinary owner %s',
  async (attributes) => {
    const host = await TestHost.start({ ...world.options, database: await newOwnedDatabase(attributes) });
    try {
      expect((await host.run('basics', SPEC, judgedCases(1))).counts.passed).toBe(1);
      expect(await host.get(Database).inTenant('other', (transaction) => transaction.rows('SELECT FROM runs'))).toEqual(
        [],
      );
      expect(await host.get(Database).acrossTenants('a test')).toEqual(
        [host.caller.tenant, 'other'].toSorted((a, b) => (a < b ? -1 : 1)),
      );
    } finally {
      await host.close();
    }
  },
);

testOnServer('where the role for tenants cannot be made, no migration is left behind either', async () => {
  const database = await newOwnedDatabase('BYPASSRLS');
  await expect(Database.open(database, [])).rejects.toMatchObject({ code: 'schema-behind' });
  expect((await onServer(`SELECT FROM pg_namespace WHERE nspname = 'etterprov'`, database.url)).rows).toEqual([]);
});

testOnServer('a direct connection has a session of its own, by the process id that pg keeps', async () => {
  const client = new pg.Client((await newDatabase()).url);
  await client.connect();
  expect(await hasOwnSession(client).finally(() => client.end())).toBe(true);
});

testOnServer('instances that start together on an empty database all come up', async () => {
  const database = await newDatabase();
  const starts = await Promise.allSettled(times(3, () => TestHost.start({ database })));
  for (const { value } of starts) await value?.close();
  expect(starts.map(({ reason }) => reason)).toEqual(times(3, () => undefined));
});
