import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chownSync, cpSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { backUp } from '#database';
import { newDatabase, newDataFolder, onServer, scratchFolder, testOnServer } from '../support/databases.ts';
import { firstOrAll, slowTest } from '../support/exhaustive.ts';
import { Project } from '../support/processes.ts';
import { eventually, SPEC } from '../support/world.ts';
import { describeWithDisk, scriptOn, withDisk } from './support.ts';

function databaseOn({ folder }) {
  cpSync(newDataFolder(), folder, { recursive: true });
  return { folder };
}

async function expectToOutlive(disk, database, logged) {
  const { command, url, api } = await (await Project.create(database)).serve();
  const ready = async () => (await fetch(`${url}/ready`)).status;
  const save = () =>
    api('PUT', '/services/assistant/draft', { spec: { ...SPEC, instructions: randomBytes(20_000).toString('hex') } });
  expect([(await save()).status, await ready()]).toEqual([200, 200]);

  disk.fill();
  let refusal;
  await eventually(async () => !(refusal = await save()).ok);
  expect(await refusal.json()).toMatchObject({ status: 503, detail: expect.stringContaining('disk') });
  expect(await ready()).toBe(503);
  await command.until(() => command.stderr.includes(logged));

  disk.makeRoom();
  await eventually(async () => (await ready()) === 200);
  expect((await save()).status).toBe(200);
  expect((await command.kill('SIGTERM')).code).toBe(0);
}

describeWithDisk('on a small disk', () => {
  test('a full disk gives 503, fails the probe and is named in the log, until it has room', () =>
    withDisk((disk) => expectToOutlive(disk, databaseOn(disk), `${join(disk.folder, 'postgres')} is full`)));

  testOnServer("so does a server's full disk", async () => {
    const [{ data_directory: own }] = (await onServer('SHOW data_directory')).rows;
    const database = await newDatabase();
    const name = new URL(database.url).pathname.slice(1);
    await withDisk(async (disk) => {
      const location = join(disk.folder, 'tables');
      mkdirSync(location);
      chownSync(location, statSync(own).uid, 0);
      await onServer(`CREATE TABLESPACE ${name} LOCATION '${location}'`);
      try {
        await onServer(`ALTER DATABASE ${name} SET TABLESPACE ${name}`);
        await expectToOutlive(disk, database, "server's disk is full");
      } finally {
        await onServer(`DROP DATABASE ${name} WITH (FORCE)`);
        await onServer(`DROP TABLESPACE ${name}`);
      }
    });
  });

  slowTest('a database that has stopped for want of room is not started again until there is some', () =>
    withDisk(async (disk) => {
      const script = `
      const { rmSync, writeFileSync } = await import('node:fs');
      const said = [];
      const note = (promise) => promise.then(() => said.push('ready'), (error) => said.push(error.reasons[0].code));
      process.on('worker', () => said.push('start'));
      try { writeFileSync('${disk.folder}/ballast', Buffer.alloc(2 ** 28)); } catch {}
      await note(database.outsideTenants('SELECT pg_switch_wal(); CHECKPOINT'));
      for (const _ of 'ab') await note(database.checkSchema());
      rmSync('${disk.folder}/ballast');
      await note(database.checkSchema());
      writeSync(1, said.join(' '));
      await database.close();`;
      const { stdout } = spawnSync(process.execPath, scriptOn(databaseOn(disk).folder, script));
      expect(stdout.toString()).toBe(`${'database.disk-full '.repeat(3)}start ready`);
    }),
  );

  test.each(firstOrAll(['fill', 'makeReadOnly']))(
    'a folder is backed up whole when nothing can be written to it: %s',
    (block) =>
      withDisk(async (disk) => {
        const [database, path] = [databaseOn(disk), join(scratchFolder(), 'backup.gz')];
        // The rows are then only in the log.
        spawnSync(process.execPath, scriptOn(disk.folder, `await save('last'); process.kill(process.pid, 'SIGKILL')`));
        disk[block]();
        await backUp(database, path);
        expect(gunzipSync(readFileSync(path)).toString()).toContain('(a,last,');
      }),
  );
});
