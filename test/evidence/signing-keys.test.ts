import { generateKeyPairSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { backUp, copyDatabase, Database, restore } from '#database';
import { verifyEvidence } from '#formats';
import { EvidenceFiles } from '#platform';
import { TestHost } from '#testing';
import { Connection } from '../../libs/database/connection.ts';
import { writeBackup } from '../../libs/database/copying/backup-file.ts';
import { readContents } from '../../libs/database/copying/reading.ts';
import { newDatabase, newDataFolder, scratchFolder, testOnServer } from '../support/databases.ts';
import { SPEC, useWorld } from '../support/world.ts';
import { newKey } from './support.ts';

const world = useWorld();

const keysOf = async (host) => (await host.get(EvidenceFiles).signingKeys(host.caller)).items;
const stored = async () => (await world.host.get(Database).outsideTenants('SELECT * FROM etterprov.signing_keys')).rows;

async function published(instructions) {
  const { specHash } = await world.saveDraft({ ...SPEC, instructions });
  return (await world.publish({ specHash, override: { reason: 'Uprøvd' } })).version;
}

test('the key that is made at the first start outlives a restart, and no tenant can read it', async () => {
  const before = await keysOf(world.host);
  await world.restart();
  expect(await keysOf(world.host)).toEqual(before);
  expect(before).toMatchObject([{ current: true, origin: 'generated' }]);
  expect(await world.sql('SELECT * FROM signing_keys')).toEqual([]);
  expect(JSON.stringify(await stored())).toContain('PRIVATE KEY');
});

test("a host's key takes over without being stored, and what earlier keys signed still verifies", async () => {
  await published('first');
  await world.restart({ signingKey: newKey() });
  await published('second');
  expect(JSON.stringify(await stored())).not.toContain('PRIVATE KEY');
  await world.restart();
  await published('third');

  const keys = (await keysOf(world.host)).toReversed();
  expect(keys).toMatchObject([{ current: false }, { current: false, origin: 'host' }, { current: true }]);
  for (const [index, { id }] of keys.entries()) {
    const { body } = await world.http('get', `/services/assistant/versions/${index + 1}/evidence`);
    expect(verifyEvidence(body, [id]).status).toBe('verified');
  }
});

test.each([
  ['no key', 'secret-but-no-key'],
  ['a key of another kind', generateKeyPairSync('x25519').privateKey.export({ format: 'pem', type: 'pkcs8' })],
])('%s is refused at the start, and not repeated', async (_, signingKey) => {
  const { message } = await TestHost.start({ ...world.options, signingKey }).catch((error) => error);
  expect(message).toContain('private Ed25519 key');
  expect(message).not.toContain(signingKey);
});

async function keysIn(database) {
  const host = await TestHost.start({ database });
  return keysOf(host).finally(() => host.close());
}

test('a backup holds no private key, so a restored installation makes its own and keeps the public one', async () => {
  const [source, target, path] = [{ folder: newDataFolder() }, await newDatabase(), join(scratchFolder(), 'backup')];
  const [[original]] = [await keysIn(source), await keysIn(target)];
  await backUp(source, path);
  expect(gunzipSync(readFileSync(path)).toString()).not.toContain('PRIVATE KEY');
  await restore(path, target);
  expect(await keysIn(target)).toEqual([expect.objectContaining({ current: true }), { ...original, current: false }]);
  expect(await keysIn(source)).toEqual([original]);
});

test('the private key that a backup of format 1 may hold signs nothing after a restore', async () => {
  const [target, path] = [{ folder: newDataFolder() }, join(scratchFolder(), 'backup')];
  const source = { folder: newDataFolder() };
  const [original] = await keysIn(source);
  await Connection.reading(source, ({ query }) => writeBackup(readContents(query, 'move'), path));
  expect(gunzipSync(readFileSync(path)).toString()).toContain('PRIVATE KEY');
  await restore(path, target);
  expect(await keysIn(target)).toEqual([expect.objectContaining({ current: true }), { ...original, current: false }]);
});

testOnServer('a database that is moved is the same installation, and signs with the key that it had', async () => {
  const [source, target] = [{ folder: newDataFolder() }, await newDatabase()];
  const keys = await keysIn(source);
  await copyDatabase(source, target);
  expect(await keysIn(target)).toEqual(keys);
});

testOnServer('instances that start together on a new database agree on one key', async () => {
  const database = await newDatabase();
  const hosts = await Promise.all([1, 2].map(() => TestHost.start({ ...world.options, database })));
  const [first, second] = await Promise.all(hosts.map(keysOf));
  await Promise.all(hosts.map((host) => host.close()));
  expect(first).toMatchObject([{ current: true }]);
  expect(second).toEqual(first);
});
