import { Permission } from '#platform';
import { eventually, useWorld } from '../support/world.ts';
import { answersOf, LIVE, watching } from './support.ts';

const world = useWorld();
const watch = watching(world);
const WITHOUT = { permissions: Permission.options.filter((each) => each !== 'view-live') };
const PROPOSALS = '/test-sets/assistant-live/proposals';
const NAMED = { id: 'a', input: 'Jeg heter Åse Tindvik.', output: 'feil', feedback: { helpful: false } };

const setUp = async (live) => world.saveDraft().then(() => watch.save({ live: { ...LIVE, ...live } }));

async function allStored() {
  const tables = ['live_answers', 'proposals', 'alarms', 'watches', 'audit_log'];
  return JSON.stringify(await Promise.all(tables.map((table) => world.sql(`SELECT row::text FROM ${table} AS row`))));
}

test('numbers and addresses are masked before anything is stored or judged', async () => {
  await setUp({ expected: { faithful: true, figures: true, personalData: false, notPattern: ['\\d{6}'] } });
  await watch.score([
    {
      id: 'okt-01819010001',
      input: { melding: 'Jeg er 018190 10001, kari@example.no.', telefon: 99887766 },
      output: 'Vi betaler til 1234.56.78903 og ringer 99887766.',
      sources: [{ id: 'kari@example.no', text: 'Konto 1234 56 78903.' }],
      feedback: { helpful: false, comment: 'Ring +47 998 87 766' },
    },
  ]);
  const secrets = /018190|kari@|99887766|87 766|78903/;
  expect(world.judgeRequests).toHaveLength(1);
  expect(JSON.stringify(world.judgeRequests)).not.toMatch(secrets);
  expect(await allStored()).not.toMatch(secrets);
  expect(await watch.answers()).toMatchObject([
    {
      output: 'Vi betaler til [account number D] og ringer [phone number C].',
      feedback: { comment: 'Ring [phone number C]' },
    },
  ]);
});

test.each([
  ['a leaked identity number', { personalData: false }, 'Naboen har 01819010001.', 'failed'],
  ['a forbidden pattern', { notPattern: ['\\d{11}'] }, 'Naboen har 01819010001.', 'failed'],
  ['a telephone number that is made up', { figures: true }, 'Ring 22 33 44 66.', 'failed'],
  ['a telephone number from the passage', { figures: true, personalData: false }, 'Ring 22 33 44 55.', 'passed'],
  ['a number that must be given', { contains: ['22 33 44 55'] }, 'Ring 22 33 44 55.', 'passed'],
])('a mask does not change the verdict on %s', async (_, expected, output, outcome) => {
  await setUp({ expected });
  await watch.score([{ id: 'a', input: 'Hvem?', output, sources: [{ id: 's', text: 'Telefon 22 33 44 55.' }] }]);
  expect(await watch.answers()).toMatchObject([{ outcome }]);
});

test('reading them needs view-live, also as proposals or by a search, and is audited', async () => {
  await setUp();
  await watch.score([NAMED]);
  const reads = () => world.sql(`SELECT subject FROM audit_log WHERE action = 'live-answers-read'`);
  expect((await world.http('get', PROPOSALS, WITHOUT)).body.items).toEqual([]);
  const { body } = await world.http('post', '/text-searches', WITHOUT).send({ text: 'Tindvik' });
  expect(body).toMatchObject({ liveAnswers: { total: 0 }, material: { total: 0 }, leavesOutLive: true });
  expect(await reads()).toEqual([]);
  expect((await world.http('get', PROPOSALS)).body.items).toHaveLength(1);
  expect(await reads()).toEqual([{ subject: { service: 'assistant' } }]);
});

const LOCKED = { input: 'Låst spørsmål 99887766?', expected: 'Ja.' };

test.each([
  ['question', LOCKED],
  ['later step', { steps: [{ input: 'Hei!', expected: 'Hei.' }, LOCKED] }],
])("a holdout case's %s that comes back as a live answer stays hidden, and still counts", async (_, written) => {
  await setUp();
  await world.saveCases([{ ...written, split: 'holdout' }]);
  await watch.score([{ id: 'a', input: 'låst spørsmål 99887766?', output: 'feil' }]);
  const [{ key }] = await watch.answers();
  const as = { permissions: Permission.options.filter((each) => each !== 'view-holdout') };
  const replies = [
    await world.http('get', '/services/assistant/live-answers', as),
    await world.http('get', `/services/assistant/live-answers/${key}`, as),
    await world.http('get', PROPOSALS, as),
    await world.http('post', '/text-searches', as).send({ text: 'spørsmål' }),
  ];
  expect(replies.map(({ text }) => text).join()).not.toMatch(/låst/i);
  expect((await watch.history()).live[0].pass.n).toBe(1);
});

test('an erasure reaches them whoever asks, keeps the rate, and is not undone by sending again', async () => {
  await setUp();
  const inComment = { ...answersOf(1, 'feil', 'b')[0], feedback: { helpful: false, comment: 'Hilsen Åse Tindvik' } };
  const answers = [NAMED, inComment, ...answersOf(1, 'Riktig.', 'c')];
  await watch.score(answers);
  const { body } = await world.http('post', '/text-searches').send({ text: 'åse tindvik' });
  expect(body.liveAnswers).toMatchObject({ total: 2, items: [{ service: 'assistant', excerpt: NAMED.input }, {}] });

  const erasure = world.http('post', '/text-erasures', WITHOUT).send({ text: 'åse tindvik', reason: 'Krav' });
  expect((await erasure.expect(200)).body).not.toHaveProperty('liveAnswers');
  await watch.score(answers);
  expect(await allStored()).not.toMatch(/Tindvik|Spørsmål b0/);
  expect([(await watch.answers()).length, (await watch.history()).live[0].pass.n]).toEqual([1, 3]);
});

test('a proposal that staff have rewritten without the name outlives the erasure of its answer', async () => {
  await setUp();
  await watch.score([NAMED]);
  const [{ id }] = (await world.http('get', PROPOSALS)).body.items;
  await world
    .http('put', `${PROPOSALS}/${id}`)
    .send({ decision: 'accepted', case: { input: 'Frist?', expected: 'Ja.' } });
  await world.http('post', '/text-erasures').send({ text: 'tindvik', reason: 'Krav' }).expect(200);
  expect([(await world.http('get', PROPOSALS)).body.items.length, await watch.answers()]).toEqual([1, []]);
});

test('texts go after 30 days, with the proposals that nobody has accepted, and the rates stay', async () => {
  await setUp();
  const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
  const [tooOld, old, accepted, recent] = answersOf(4, 'feil');
  const answers = [
    { ...tooOld, at: daysAgo(31) },
    ...[old, accepted].map((each) => ({ ...each, at: daysAgo(29) })),
    recent,
  ];
  expect(await watch.take(answers)).toEqual({ received: 4, kept: 3, tooOld: 1 });
  await watch.untilScored();
  const { id } = (await world.http('get', PROPOSALS)).body.items[1];
  const edited = { input: accepted.input, expected: 'Ja.' };
  await world.http('put', `${PROPOSALS}/${id}`).send({ decision: 'accepted', case: edited }).expect(200);

  await world.sql(`UPDATE live_answers SET at = at - interval '2 days'`);
  await watch.save({});
  expect(await watch.answers()).toMatchObject([{ id: recent.id }]);
  await world.restart();
  await eventually(async () => (await world.sql('SELECT FROM live_answers')).length === 1);
  const left = (await world.http('get', PROPOSALS)).body.items;
  expect(left.map((proposal) => proposal.case.steps[0].input)).toEqual([accepted.input, recent.input]);
  expect((await watch.history()).live.map(({ pass }) => pass.n)).toEqual([2, 1]);
});
