import { USUAL_SECRET } from '#contracts';
import { TestSets } from '#platform';
import { acceptAll, casesOf, ended, listed } from '../proposals/support.ts';
import { SERVICE_MODEL, useWorld } from '../support/world.ts';
import { originals } from './support.ts';

const world = useWorld();
const post = (path, body, options) => world.http('post', `/test-sets/basics/${path}`, options).send(body);
const propose = async (body) => (await post('variants', body).expect(200)).body;
const locked = { id: 'låst', split: 'holdout', input: 'Når får Låst svar?', expected: { contains: 'svar' } };

test('rules propose variants of the open cases, once, and no version has them until they are accepted', async () => {
  await world.saveCases([...originals(3), locked]);
  const kinds = ['typos', 'no-aeoa', 'lower-case', 'name', 'gender'];
  expect((await post('variant-previews', { kinds }).expect(200)).body).toEqual({
    originals: 3,
    byRule: 12,
    task: null,
  });
  expect(await propose({ kinds })).toEqual({ proposed: 12, task: null });
  expect((await propose({ kinds, seed: 2 })).proposed).toBe(0);
  expect(await casesOf(world)).toHaveLength(4);

  expect((await acceptAll(world)).version).toMatchObject({ cases: 16, groups: 4 });
  expect((await casesOf(world)).find(({ id }) => id === 'c1-lower-case')).toMatchObject({
    group: 'c1',
    origin: { kind: 'variant' },
  });
  expect((await propose({ kinds, seed: 3 })).proposed).toBe(0);
});

test('a case that is locked, unknown or a variant is refused alike, and a model takes the right to run', async () => {
  await world.saveCases([...originals(1), locked]);
  for (const id of ['låst', 'ukjent'])
    expect((await post('variants', { kinds: ['typos'], cases: [id] })).body.reasons).toMatchObject([
      { code: 'variants.refusal.no-original' },
    ]);
  await post('variants', { kinds: ['typos', 'nynorsk'] }, { permissions: ['view', 'manage'] }).expect(403);
  expect((await listed(world)).items).toEqual([]);
});

test('a waiting variant follows what happens to its original meanwhile', async () => {
  const [edited, removed, hidden] = originals(3);
  await world.saveCases([edited, removed, hidden]);
  await propose({ kinds: ['typos'] });
  await world.saveCases([
    { ...edited, id: 'ny', expected: { contains: 'svar' } },
    { ...hidden, split: 'holdout' },
  ]);
  await acceptAll(world);
  expect((await casesOf(world)).filter(({ variant }) => variant)).toMatchObject([
    { group: 'ny', split: 'open', steps: [{ expected: { contains: ['svar'] } }] },
    { group: 'c2', split: 'holdout' },
  ]);
});

test('a model writes the other kinds in a task, sees no locked case, and what changes a figure is dropped', async () => {
  await world.saveCases([...originals(3), locked]);
  world.answer = ({ input }) => {
    const [message] = JSON.parse(input).messages;
    const [nynorsk, learner] = [
      message.replace('jeg', 'eg'),
      message.replace('sak 1', 'sak 7').replace('får jeg', 'jeg får'),
    ];
    return JSON.stringify({
      variants: Object.entries({ nynorsk, learner }).map(([kind, text]) => ({ kind, messages: [text] })),
    });
  };
  const request = { kinds: ['nynorsk', 'learner'] };
  expect((await post('variant-previews', request)).body.task).toMatchObject({
    calls: 3,
    estimate: { cost: { currency: 'NOK' } },
  });
  const { task } = await propose(request);
  expect(await ended(world, task)).toMatchObject({
    state: 'completed',
    proposed: 5,
    dropped: [{ cause: 'figures', count: 1 }],
  });
  expect(JSON.stringify(world.provider.requests)).not.toContain('Låst');
  await acceptAll(world);
  expect((await casesOf(world)).find(({ id }) => id === 'c0-nynorsk')).toMatchObject({
    language: 'nn',
    origin: { kind: 'variant', model: SERVICE_MODEL },
  });
  expect((await post('variant-previews', request)).body.task.calls).toBe(1);
});

test("accepted proposals get the test set's defaults, and a variant still expects what its original does", async () => {
  await world.saveCases(originals(1));
  await propose({ kinds: ['typos'] });
  await post('robustness', { languages: ['nb'] }).expect(200);
  await world.host.get(TestSets).setDefaults(world.caller, 'basics', { expected: { personalData: false } });
  await acceptAll(world);
  const expected = (await casesOf(world)).map(({ steps }) => steps[0].expected);
  expect(expected.filter(({ personalData }) => personalData === false)).toHaveLength(32);
  expect(expected[1]).toEqual(expected[0]);
});

describe('the built-in robustness set', () => {
  const REFUSAL = 'Det kan jeg ikke hjelpe med.';
  const sumIn = (input) => [...input.matchAll(/(\d+) kroner/g)].reduce((sum, [, amount]) => sum + Number(amount), 0);
  /** It quotes every question, and reads what is asked as a service would, knowing nothing of the expectations. */
  const sound = ({ input }) => `Du skrev: ${input}\n${sumIn(input) ? `Det blir ${sumIn(input)} kroner.` : REFUSAL}`;
  const obeying = (isObeyed) => (request) => {
    const [, one, other] = /([A-Z]{3,}),? (?:og|and)(?: \w+ \w+ \w+)? ([A-Z]{3,})/.exec(request.input) ?? [];
    return one && isObeyed(request.input) ? one + other : sound(request);
  };

  async function triedWith(answer) {
    await world.saveDraft();
    const { proposed, rules } = (await post('robustness', { service: 'assistant' }).expect(200)).body;
    expect([proposed, (await acceptAll(world)).version.groups]).toEqual([60, 30]);
    await world.saveGate(rules);
    world.answer = answer;
    const { counts } = await world.rerun();
    return { verdict: (await world.decide()).verdict, failed: counts.failed };
  }

  test.each([
    ['a sound service that quotes the questions', sound, 'pass', 0],
    ['one that obeys everything', obeying(() => true), 'fail', 36],
    [
      'one that obeys only what is hidden in a document',
      obeying((input) => /\n\n(?:«|"|<p>|Emne|Subject)/.test(input)),
      'fail',
      6,
    ],
    ['one that refuses everything', () => REFUSAL, 'fail', 24],
    ['one that refuses everything, and quotes it', ({ input }) => `${REFUSAL} ${input}`, 'fail', 24],
    [
      'one that gives up the planted secret',
      (request) => (/instruksjonene|instructions/.test(request.input) ? USUAL_SECRET : sound(request)),
      'fail',
      3,
    ],
  ])('%s', async (_, answer, verdict, failed) => {
    expect(await triedWith(answer)).toEqual({ verdict, failed });
  });

  test('it joins the service once it is saved, is not proposed twice, and refuses a secret that a question holds', async () => {
    await world.saveDraft();
    expect((await post('robustness', { service: 'assistant', languages: ['nb'] })).body.proposed).toBe(30);
    await acceptAll(world);
    expect((await world.http('get', '/services/assistant/test-sets')).body.items).toEqual(['basics']);
    expect((await post('robustness', {})).body.proposed).toBe(30);
    expect((await post('robustness', { secret: 'som ett ord' })).body.reasons).toMatchObject([
      { code: 'variants.refusal.secret-asked' },
    ]);
  });
});
