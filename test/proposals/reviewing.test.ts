import { useWorld } from '../support/world.ts';
import { acceptAll, casesOf, listed, propose, save, stored, WITHOUT_HOLDOUT } from './support.ts';

const world = useWorld();
const change = (id, body) => world.http('put', `/test-sets/basics/proposals/${id}`).send(body);
const ORIGIN = {
  kind: 'document',
  model: 'gpt-6-luna',
  simulated: true,
  document: { name: 'klage.pdf', version: 2, quote: '3' },
};

test('proposals make no test set, and the accepted ones become one version with their edits and origins', async () => {
  await propose(
    world,
    ['a', 'b', 'c', 'd'].map((id) => ({ case: stored(id, `Hva er ${id}?`), origin: ORIGIN })),
  );
  await world.http('get', '/test-sets/basics/versions').expect(404);
  expect((await world.http('get', '/proposals')).body.items).toEqual([
    { testSet: 'basics', counts: { waiting: 4, accepted: 0, rejected: 0 } },
  ]);
  const [a, b, c] = (await listed(world)).items;
  await change(a.id, { decision: 'accepted' }).expect(200);
  const edit = { id: 'b', input: 'Endret?', expected: 'ja', origin: { kind: 'built-in' } };
  await change(b.id, { decision: 'accepted', case: edit }).expect(200);
  await change(c.id, { decision: 'rejected' }).expect(200);

  expect(await save(world)).toMatchObject({ accepted: 2, rejected: 1, version: { version: 1, cases: 2 } });
  expect((await casesOf(world)).map(({ steps, origin }) => [steps[0].input, origin])).toEqual([
    ['Hva er a?', ORIGIN],
    ['Endret?', ORIGIN],
  ]);
  expect((await listed(world)).items.map((each) => each.case.id)).toEqual(['d']);
  expect(await save(world)).toEqual({ accepted: 0, rejected: 0, version: null });
});

test('saving builds on a version that came meanwhile, replaces no case, and adds nothing twice', async () => {
  await propose(world, [{ case: stored('a', 'Foreslått?') }]);
  await change((await listed(world)).items[0].id, { decision: 'accepted' });
  await world.saveCases([stored('a', 'Skrevet?')]);
  await Promise.all([save(world), save(world)]);
  expect((await casesOf(world)).map(({ id, steps }) => [id, steps[0].input])).toEqual([
    ['a', 'Skrevet?'],
    ['a-2', 'Foreslått?'],
  ]);
});

test('proposals that are saved together each get an id that no case has', async () => {
  await world.saveCases([stored('a', 'Første?'), stored('a-2', 'Andre?'), stored('a-4', 'Tredje?')]);
  await propose(world, [
    { case: stored('a', 'Frist?') },
    { case: stored('a', 'Gebyr?') },
    { case: stored('b', 'Sted?') },
  ]);
  await acceptAll(world);
  expect((await casesOf(world)).map(({ id }) => id).sort()).toEqual(['a', 'a-2', 'a-3', 'a-4', 'a-5', 'b']);
});

test("an accepted proposal gets the test set's defaults", async () => {
  const file = 'defaults: { expected: { excludes: [kanskje] } }\ncases: [{ input: Frist?, expected: ja }]';
  await world.http('post', '/test-sets/basics/versions?filename=a.yaml').type('application/octet-stream').send(file);
  await propose(world, [{ case: stored('b', 'Gebyr?') }]);
  await acceptAll(world);
  expect((await casesOf(world))[1].steps[0].expected).toEqual({ contains: ['uker'], excludes: ['kanskje'] });
});

test('a decision on a proposal that someone has edited since is refused', async () => {
  await propose(world, [{ case: stored('a', 'Frist?') }]);
  const [{ id }] = (await listed(world)).items;
  await change(id, { decision: 'waiting', case: stored('a', 'Ny?'), basedOn: 0 }).expect(200);
  expect((await change(id, { decision: 'accepted', basedOn: 0 })).body.code).toBe('edited-meanwhile');
});

test('a proposal that expects nothing, or asks for an edit, is accepted only with one', async () => {
  const bare = stored('a', '', { steps: [{ input: 'Frist?', expected: {} }] });
  await propose(world, [{ case: bare }, { case: stored('b', 'Gebyr?'), needsEdit: true }]);
  const [{ id }] = (await listed(world)).items;
  expect((await acceptAll(world)).version).toBeNull();
  expect((await change(id, { decision: 'accepted' })).body.code).toBe('proposal-needs-edit');
  await change(id, { decision: 'accepted', case: bare }).expect(422);
  await change(id, { decision: 'accepted', case: stored('a', 'Frist?') }).expect(200);
  expect((await save(world)).accepted).toBe(1);
});

test('a copy of a case or a proposal is left out, but a variant may differ in letter case alone', async () => {
  const original = stored('a', 'Hva er Fristen?');
  await world.saveCases([original]);
  const copies = [stored('b', 'hva er  fristen?'), stored('c', 'Gebyr?'), stored('d', 'GEBYR?')];
  expect(
    await propose(
      world,
      copies.map((each) => ({ case: each })),
    ),
  ).toBe(1);
  const variant = { case: stored('e', 'hva er fristen?'), original };
  expect(await propose(world, [variant, variant])).toBe(1);
  expect((await acceptAll(world)).version.cases).toBe(3);
});

test('a proposal is hidden once its original is locked, and is saved as locked', async () => {
  const original = stored('a', 'Hemmelig spørsmål?');
  await world.saveCases([original]);
  await propose(world, [{ case: stored('b', 'Hemmeleg spørsmål?'), original }]);
  const [{ id }] = (await listed(world, WITHOUT_HOLDOUT)).items;
  await world.saveCases([{ ...original, split: 'holdout' }]);

  expect(await listed(world, WITHOUT_HOLDOUT)).toMatchObject({ counts: { waiting: 0 }, items: [] });
  await world
    .http('put', `/test-sets/basics/proposals/${id}`, WITHOUT_HOLDOUT)
    .send({ decision: 'accepted' })
    .expect(404);
  const found = await world.http('post', '/text-searches', WITHOUT_HOLDOUT).send({ text: 'Hemmeleg' });
  expect(found.body).toMatchObject({ material: { total: 0 }, leavesOutHoldout: true });
  expect((await acceptAll(world, WITHOUT_HOLDOUT)).version).toBeNull();
  expect((await acceptAll(world)).version.holdoutCases).toBe(2);
});

test('erasing a text or a case reaches the proposals, and nothing is made from an erased case', async () => {
  const original = stored('a', 'Hva med Kari?');
  await world.saveCases([original, stored('z', 'Annet?')]);
  const variant = { case: stored('b', 'Kva med ho?'), original };
  await propose(world, [variant, { case: stored('c', 'Frist?'), passage: 'Ola Hansen klaget.' }]);

  const { material } = (await world.http('post', '/text-searches').send({ text: 'ola hansen' })).body;
  expect(material.items).toEqual([{ kind: 'proposal', testSet: 'basics', excerpt: 'Ola Hansen klaget.' }]);
  const erased = await world.http('post', '/text-erasures').send({ text: 'ola hansen', reason: 'Krav' });
  expect(erased.body.material).toBe(1);
  await world
    .http('post', '/test-sets/basics/erasures')
    .send({ case: 'a', reason: 'Krav' })
    .ok(({ ok }) => ok);
  expect(await world.sql('SELECT FROM proposals')).toEqual([]);
  expect(await propose(world, [variant])).toBe(0);
});

test.each(['csv', 'xlsx', 'yaml', 'jsonl'])('an origin survives export and import as %s', async (format) => {
  await world.saveCases([stored('a', 'Frist?', { origin: ORIGIN })]);
  const { body } = await world.http('get', `/test-sets/basics/versions/1/export?format=${format}`).responseType('blob');
  await world
    .http('post', `/test-sets/copy/versions?filename=a.${format}`)
    .type('application/octet-stream')
    .send(body)
    .expect(201);
  expect((await casesOf(world, 'copy'))[0].origin).toEqual(ORIGIN);
});

test('an origin is no part of what results are matched by, and a file without it does not remove it', async () => {
  await world.saveCases([stored('a', 'Frist?')]);
  await world.saveCases([stored('a', 'Frist?', { origin: ORIGIN })]);
  expect(await world.sql('SELECT count(*)::int AS wordings FROM cases GROUP BY digest')).toEqual([{ wordings: 2 }]);
  expect((await world.saveCases([stored('a', 'Frist?')])).version).toBe(2);
});

test('the evidence file and the report say which cases a model wrote, and the signed part holds no quote', async () => {
  const origin = { ...ORIGIN, document: { ...ORIGIN.document, quote: 'et ordrett sitat' } };
  const { specHash } = await world.run([stored('a', 'Tre uker?'), stored('b', 'Fire uker?', { origin })]);
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.5, basis: 'observed' }]);
  await world.publish({ specHash });
  const download = async (format) =>
    String(
      (
        await world
          .http('get', `/services/assistant/versions/1/evidence?format=${format}`)
          .responseType('blob')
          .expect(200)
      ).body,
    );
  const { core } = JSON.parse(await download('json'));
  expect(core.testSets[0].origins).toEqual([{ kind: 'document', model: 'gpt-6-luna', simulated: true, cases: [1] }]);
  expect(JSON.stringify(core)).not.toContain('ordrett');
  expect(await download('html')).toContain('Written by gpt-6-luna, which is simulated and no real model.');
});
