import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { backUp, copyDatabase, Database, restore } from '#database';
import { verifyEvidence } from '#formats';
import { TestHost } from '#testing';
import { newDatabase, newOwnedDatabase, scratchFolder } from '../support/databases.ts';
import { EXHAUSTIVE } from '../support/exhaustive.ts';
import { times } from '../support/world.ts';
import { fixture, IS_ON_SERVER, restoredBackup, unpackedFolder, useFormat1 } from './support.ts';

const describeOnServer = IS_ON_SERVER ? describe : describe.skip;

const { key, ticket } = JSON.parse(fixture('facts.json'));
const { totals } = JSON.parse(gunzipSync(fixture('backup.gz')).toString().trim().split('\n').at(-1));

/** Wording may change, but a stored code that has lost its sentence or a parameter may not. */
const SENTENCE = expect.stringMatching(/^(?![^]*\{\{)[^]* /);

const READS = JSON.parse(fixture('reads.json'), (name, value) => {
  if (name === 'message' || name === 'description') return SENTENCE;
  return typeof value === 'number' && !Number.isInteger(value) ? expect.closeTo(value, 9) : value;
});

async function movedFolder() {
  const database = await newOwnedDatabase();
  await copyDatabase(unpackedFolder(), database);
  return database;
}

async function countRows(database) {
  // Versions now share their cases, so those are counted once for each version that lists them.
  const listed = (table) => `case_lists, unnest(numbers) AS number JOIN ${table} USING (number)`;
  const sources = { cases: listed('cases'), case_texts: listed('case_texts'), commissions: 'series' };
  const counts = Object.fromEntries(totals.map(({ table }) => [table, 0]));
  const tenants = await database.acrossTenants('counting');
  for (const tenant of tenants)
    await database.inTenant(tenant, async (transaction) => {
      for (const { table } of totals)
        counts[table] += (await transaction.rows(`SELECT FROM ${sources[table] ?? table}`)).length;
    });
  const keys = await database.outsideTenants('SELECT FROM etterprov.signing_keys WHERE private_key IS NULL');
  return { ...counts, tenants: tenants.length, signing_keys: keys.rows.length };
}

/** In this order: the later ones add to what is stored. */
function testsOf(world) {
  const get = async (path) => (await world.http('get', path).expect(200)).body;
  const evidenceOf = (version) => get(`/services/assistant/versions/${version}/evidence`);

  test('every table has as many rows as it had, and the stored key has no private half', async () => {
    const counts = Object.fromEntries(totals.map(({ table, rows }) => [table, rows]));
    // The second tenant with cases has been given a salt.
    expect(await countRows(world.host.get(Database))).toEqual({ ...counts, label_salts: counts.label_salts + 1 });
  });

  test('every recorded read gives what it gave', async () => {
    // The corrected rate is worked out on each read, and now counts the three copies once.
    const estimate = expect.closeTo(17 / 19);
    for (const [address, body] of Object.entries(READS)) {
      const [, tenant, path] = /^\/(\w+)(.*)/.exec(address);
      const response = await world.http('get', path, { tenant });
      const rate = body.correctedPassRate && { labels: body.correctedPassRate.labels, estimate };
      expect({ [address]: response.body }).toMatchObject({
        [address]: rate ? { ...body, correctedPassRate: rate } : body,
      });
    }
  });

  test('its services and test sets are in use, and have no titles', async () => {
    for (const path of ['/services/assistant', '/test-sets/basics'])
      expect(await get(path)).toEqual({ title: null, description: null, archived: null });
  });

  test('holdout cases stay hidden without view-holdout', async () => {
    const { body } = await world.http('get', '/test-sets/basics/versions/3/cases', { permissions: ['view'] });
    expect(body.items.map(({ split }) => split)).toEqual(times(18, () => 'open'));
  });

  test('each version gives the evidence file that was signed, with its texts', async () => {
    expect(verifyEvidence(await evidenceOf(1), [key.id])).toMatchObject({ status: 'verified' });
    expect(await evidenceOf(2)).toEqual(JSON.parse(fixture('evidence.json')));
    expect((await get('/signing-keys')).items).toContainEqual(expect.objectContaining(key));
  });

  test('a run that was waiting for a score completes when it comes', async () => {
    world.tenant = 'other';
    const { body } = await world
      .http('post', '/scores')
      .send({ ticket, result: { passed: true } })
      .expect(200);
    expect(await world.wait({ id: body.run })).toMatchObject({ state: 'completed', counts: { passed: 1, failed: 1 } });
  });

  test('the draft is run, decided on and published under the hash that it had, and the audit chain goes on', async () => {
    const { specHash } = READS['/agency/services/assistant/draft'];
    expect(await world.rerun()).toMatchObject({ specHash, state: 'completed', counts: { errored: 0, unscored: 0 } });
    expect(await world.decide()).toMatchObject({ specHash, baselineVersion: 2 });
    expect(await world.publish({ specHash, override: { reason: 'Haster.' } })).toMatchObject({ version: 3 });
    expect(await get('/services/assistant/versions/3/evidence/verification')).toMatchObject({ status: 'verified' });
    expect(await get('/audit-log/verification')).toMatchObject({ intact: true });
  });
}

describe('the data folder', () => {
  const world = useFormat1(unpackedFolder);
  testsOf(world);

  test.runIf(IS_ON_SERVER || EXHAUSTIVE)('it is backed up and restored again', async () => {
    const [path, database] = [join(scratchFolder(), 'backup.gz'), await newDatabase()];
    const { body: versions } = await world.http('get', '/services/assistant/versions').expect(200);
    await world.host.close();
    await backUp(world.options.database, path);
    await restore(path, database);
    world.host = await TestHost.start({ ...world.options, database });
    await world.http('get', '/services/assistant/versions').expect(200, versions);
  });
});

// CI tries these on a server every time.
describe.runIf(IS_ON_SERVER || EXHAUSTIVE)('the backup', () => {
  testsOf(useFormat1(restoredBackup));
});

describeOnServer('the data folder, moved to a server', () => {
  testsOf(useFormat1(movedFolder));
});
