import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Database, openingAhead } from '#database';
import { newDataFolder, scratchFolder } from '../support/databases.ts';
import { slowTest } from '../support/exhaustive.ts';
import { scriptOn } from './support.ts';

const testWithStrace = spawnSync('strace', ['true']).status === 0 ? test : test.skip;

async function using(folder, work) {
  const database = await Database.open({ folder }, []);
  const sql = (text) => database.inTenant('a', (transaction) => transaction.rows(text));
  return work(sql).finally(() => database.close());
}

testWithStrace('a write is synced to the disk before it is acknowledged, and outlives a kill', async () => {
  const [folder, trace] = [newDataFolder(), join(scratchFolder(), 'trace')];
  const script = `
    for (const name of 'abcde') await save(name).then(() => writeSync(1, 'saved'));
    process.kill(process.pid, 'SIGKILL');`;
  const tracing = ['-f', '-y', '--seccomp-bpf', '-e', 'trace=fdatasync,write,pwrite64', '-o', trace];
  spawnSync('strace', [...tracing, process.execPath, ...scriptOn(folder, script)]);
  const steps = readFileSync(trace, 'utf8').match(/(pwrite64|fdatasync)(?=\(.*pg_wal\/0)|saved/g);
  expect(steps.join(' ').match(/pwrite64 fdatasync saved/g)).toHaveLength(5);
  expect(await using(folder, (sql) => sql('SELECT FROM services'))).toHaveLength(5);
});

test('a write that the disk refuses is not acknowledged, and does not hang', () => {
  // No file may pass 8 MB, so a write to the later half of a file of the log fails.
  const script = `
    const { randomBytes } = await import('node:crypto');
    for (let n = 0; n < 40; n++)
      await save('s' + n, JSON.stringify(randomBytes(250_000).toString('hex'))).catch((error) => {
        writeSync(1, n + ' ' + error.code);
        process.exit();
      });`;
  const limited = ['-c', 'ulimit -f 8192; exec "$@"', '-', process.execPath];
  const said = execFileSync('bash', [...limited, ...scriptOn(newDataFolder(), script)], { timeout: 50_000 });
  expect(said.toString()).toMatch(/^\d+ database-unavailable$/);
});

slowTest('a transaction can read more than the memory holds, as a backup does', () => {
  const script = `
    await database.inTenant('a', async (transaction) => {
      for (let page = 0; page < 300; page++) await transaction.rows("SELECT repeat('x', 100000) FROM generate_series(1, 10)");
    });
    writeSync(1, 'read');
    await database.close();`;
  const limited = ['--max-old-space-size=200', ...scriptOn(newDataFolder(), script)];
  expect(spawnSync(process.execPath, limited).stdout.toString()).toBe('read');
});

slowTest('the space of rows that have been replaced is used again', async () => {
  const folder = newDataFolder();
  const churn = async (sql) => {
    await sql(`INSERT INTO services (name, draft) SELECT n, '{}' FROM generate_series(1, 5000) n`);
    await sql('DELETE FROM services');
  };
  await using(folder, churn);
  expect(await using(folder, (sql) => sql(`SELECT pg_relation_size('services')::int AS bytes`))).toEqual([
    { bytes: 0 },
  ]);
});

test('a database that was opened ahead is the one that is used, and is closed if nobody uses it', async () => {
  const folder = newDataFolder();
  await openingAhead(folder, async () => {});
  expect(await openingAhead(folder, () => using(folder, (sql) => sql('SELECT')))).toHaveLength(1);
});
