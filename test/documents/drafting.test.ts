import { acceptAll, casesOf, ended, listed, WITHOUT_HOLDOUT } from '../proposals/support.ts';
import { eventually, SERVICE_MODEL, times, useWorld } from '../support/world.ts';
import { pdfOf } from './files.ts';
import { documentsOf, draft, drafter, handbook, named, ruleOf, store, upload } from './support.ts';

const world = useWorld();
beforeEach(() => {
  world.answer = drafter();
});
const drafted = async (body) => ended(world, (await draft(world, body).expect(202)).body);
const calls = () => world.provider.requests.length;

test('of a model that invents a quote in a fifth of its drafts, none of those reaches the reviewer', async () => {
  await store(world, handbook(25));
  const inventions = [
    (quote) => quote.replace(/\d+/, '99'),
    (quote) => quote.replace(' er ', ' er ikke '),
    () => 'Alle søknader blir innvilget',
    (quote) => (quote.includes(named(0)) ? ruleOf(1) : ruleOf(0)),
    () => '',
  ];
  let count = 0;
  world.answer = drafter((each) =>
    ++count % 5 > 0
      ? each
      : { ...each, question: `Oppdiktet ${each.question}`, quote: inventions[(count / 5) % 5](each.quote) },
  );
  expect(await drafted({ cases: 100 })).toMatchObject({
    state: 'completed',
    calls: 25,
    proposed: 80,
    dropped: [{ cause: 'quote', count: 20 }],
  });
  const { items } = await listed(world);
  expect(items).toHaveLength(80);
  expect(JSON.stringify(items)).not.toContain('Oppdiktet');
  expect(items.filter((each) => !each.passage.includes(each.case.origin.document.quote))).toEqual([]);
});

test('drafts become cases with their origin, one group for each passage also in a later drafting, and no copies', async () => {
  await store(world, handbook(2));
  await drafted({ cases: 2, languages: ['nn'] });
  await acceptAll(world);
  expect((await casesOf(world))[0]).toEqual({
    id: 'regler-1',
    split: 'open',
    language: 'nn',
    tags: [],
    group: expect.any(String),
    steps: [{ input: 'Når må saka inn?', expected: { reference: ruleOf(0) } }],
    origin: {
      kind: 'document',
      model: SERVICE_MODEL,
      document: { name: 'regler.md', version: 1, quote: ruleOf(0).slice(0, -1) },
    },
  });
  expect(world.provider.requests[0].instructions).toContain('Nynorsk');

  expect(await drafted({ cases: 4 })).toMatchObject({ proposed: 2, dropped: [{ cause: 'copy', count: 2 }] });
  expect((await acceptAll(world)).version).toMatchObject({ cases: 4, groups: 2 });
});

test('an unanswerable question expects the service to say so, and is dropped if another document has its subject', async () => {
  await store(world, handbook(1));
  await drafted({ cases: 2, unanswerable: 0.5 });
  expect((await listed(world)).items[1].case).toMatchObject({
    tags: ['unanswerable'],
    steps: [{ expected: { criteria: [expect.stringContaining('ikke vet')] } }],
  });
  await store(world, `${ruleOf(7)} Dronen må registreres.`, 'droner.txt');
  expect((await drafted({ cases: 4, unanswerable: 0.5 })).dropped).toContainEqual({ cause: 'answerable', count: 2 });
});

test('the passages without a case are listed and drafted first, and a new version flags the quotes that are gone', async () => {
  const { id } = (await upload(world, handbook(3))).body;
  await drafted({ cases: 2 });
  await acceptAll(world);
  const uncovered = await world.http('get', `/test-sets/basics/documents/${id}/passages?uncovered=true`);
  expect(uncovered.body.items.map(({ number }) => number)).toEqual([2]);
  await drafted({ cases: 1 });
  expect((await documentsOf(world)).items).toMatchObject([{ passages: 3, withCases: 2, withProposals: 1 }]);

  expect((await upload(world, handbook(3))).body.version).toBe(1);
  const changed = `Innledning.\n\n${handbook(3, (n) => (n === 0 ? ruleOf(n, 12) : ruleOf(n)))}`;
  const replaced = await upload(world, changed, 'nye.txt', { replaces: id });
  expect(replaced.body).toMatchObject({ name: 'regler.md', version: 2, flagged: 1, withCases: 1 });
  const [flagged] = (await documentsOf(world)).flagged;
  expect(flagged.id).toBe('regler-1');

  await world.http('post', '/test-sets/basics/edits').send({ basedOn: 1, put: [{ ...flagged, split: 'holdout' }] });
  expect(await documentsOf(world, WITHOUT_HOLDOUT)).toMatchObject({ items: [{ flagged: 0 }], flagged: [] });
});

test('the estimate calls no model and is near the cost, and a cap stops the drafting within one call of it', async () => {
  await store(world, handbook(20));
  const preview = await world.http('post', '/test-sets/basics/drafting-previews').send({ cases: 20 });
  expect([preview.body.calls, calls()]).toEqual([20, 0]);
  const [{ low, high }] = preview.body.estimate.ranges;
  const task = await drafted({ cases: 20, maxCost: { amount: low / 2 } });
  expect(task).toMatchObject({ state: 'interrupted', notes: [{ code: 'proposals.stop.cost-cap' }], proposed: calls() });
  const each = task.usage.cost.amount / calls();
  expect(task.usage.cost.amount).toBeLessThan(low / 2 + 1.1 * each);
  expect(each * 20).toSatisfy((whole) => whole > low / 3 && whole < high);
  const { lines } = (await world.http('get', '/usage')).body;
  expect(lines).toMatchObject([{ purpose: 'proposals', usage: { calls: calls() } }]);
});

test('cancelling stops the calls and keeps what was paid for, and only one drafting runs at a time', async () => {
  await store(world, handbook(20));
  world.answer = (request) => ({ text: drafter()(request), delayMs: 400 });
  const { id } = (await draft(world, { cases: 20 })).body;
  expect((await draft(world, {})).body.code).toBe('task-under-way');
  await eventually(() => calls() > 0);
  expect((await world.http('post', `/proposal-tasks/${id}/cancel`)).body.state).toBe('cancelled');
  await eventually(async () => (await world.sql('SELECT FROM series WHERE lease_id IS NULL')).length === 1);
  expect((await listed(world)).counts.waiting).toBe(calls());
  expect(calls()).toBeLessThan(20);
});

test('after a restart it goes on, and a call whose reply was lost is not made again', async () => {
  await store(world, handbook(9));
  world.answer = (request) => (calls() > 1 ? { stall: true } : drafter()(request));
  const started = (await draft(world, { cases: 9 })).body;
  await eventually(() => calls() === 5);
  world.answer = drafter();
  await world.restart();
  expect(await ended(world, started)).toMatchObject({ state: 'completed', done: 9, failed: 4, proposed: 5 });
  expect(new Set(world.provider.requests.map(({ input }) => input)).size).toBe(calls());
});

test('a call that a dead worker had begun counts as failed, and is not made again', async () => {
  await store(world, handbook(3));
  world.answer = (request) => ({ text: drafter()(request), delayMs: calls() === 1 ? 500 : 0 });
  const started = (await draft(world, { cases: 3 })).body;
  await eventually(() => calls() === 1);
  await world.sql(`UPDATE proposal_task_items SET state = 'asked' WHERE place = 3`);
  expect([await ended(world, started), calls()]).toMatchObject([{ state: 'completed', failed: 1, proposed: 2 }, 2]);
});

test('a bad key fails the drafting at its first call, with the cause', async () => {
  await store(world, handbook(5));
  world.answer = () => ({ error: 'bad-key' });
  expect(await drafted({})).toMatchObject({ state: 'failed', notes: [{ code: 'models.bad-key' }] });
  expect(calls()).toBe(1);
});

test('erasing a name reaches the passages, also one that the model is drafting from', async () => {
  await store(
    world,
    handbook(2, (n) => `${ruleOf(n)} ${n === 0 ? 'Ring Kari Nordmann.' : ''}`),
  );
  await store(world, ruleOf(5), 'svar til kari nordmann.txt');
  world.answer = (request) => ({ text: drafter()(request), delayMs: 1000 });
  const started = (await draft(world, { cases: 3 })).body;
  await eventually(() => calls() > 0);
  const erased = await world.http('post', '/text-erasures').send({ text: 'Kari Nordmann', reason: 'Krav' });
  expect(erased.body.material).toBeGreaterThanOrEqual(2);
  expect((await ended(world, started)).state).toBe('completed');
  const tables = ['documents', 'document_passages', 'proposals', 'proposal_task_items', 'audit_log'];
  for (const table of tables)
    expect(JSON.stringify(await world.sql(`SELECT * FROM ${table}`))).not.toMatch(/nordmann/i);
  expect((await listed(world)).items).toHaveLength(1);
});

test('a refusal from the thread gives its cause, and saves nothing', async () => {
  const { status, body } = await upload(world, pdfOf([[]]), 'skannet.pdf');
  expect([status, body.reasons[0].code]).toEqual([422, 'documents.unreadable.scan']);
  expect((await draft(world, {})).body.reasons[0].code).toBe('documents.none-to-draft-from');
});

test('other requests are answered while 500 pages are read', async () => {
  const pages = times(500, (page) => times(45, (line) => `${ruleOf(page * 45 + line)} Søk på skjemaet i god tid.`));
  const began = performance.now();
  let saved;
  const uploading = upload(world, pdfOf(pages), 'lang.pdf').then(({ body }) => (saved = body));
  const waits = [];
  await eventually(async () => {
    const asked = performance.now();
    await world.http('get', '/test-sets').expect(200);
    waits.push(performance.now() - asked);
    return saved;
  });
  await uploading;
  expect(saved).toMatchObject({ pages: 500, blankPages: 0 });
  expect(Math.max(...waits)).toBeLessThan((performance.now() - began) / 3);
});
