import { judgeReply } from '#testing';
import { testSetOf, UNSEEING } from '../privacy/support.ts';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, eventually, useWorld } from '../support/world.ts';

const world = useWorld();
const { edit, change, find } = testSetOf(world);

const asking = (id, input, more) => ({ id, input, expected: { contains: '?' }, ...more });
const get = async ({ id }, route, query, permissions) =>
  (await world.http('get', `/eval-runs/${id}/${route}`, { permissions }).query(query).expect(200)).body;

/** The ids that are listed, which must be as many as are counted. */
async function hits(run, filter, permissions) {
  const { items } = await get(run, 'attempts', { limit: 1000, ...filter }, permissions);
  expect((await get(run, 'attempt-counts', filter, permissions)).total).toBe(items.length);
  return items.map((each) => each.case);
}

test('a search reads ids, questions and answers as plain text in any letter case, and nothing else', async () => {
  const answers = { 'Hva med RØYK?': 'Bla\u030abær på\u00a0ØYA\n er 50% "gratis"\0', 'Pris?': 'Se a_b i C:\\mappe?' };
  world.answer = ({ input }) => answers[input] ?? 'Ærlig talt 500 axb?';
  const steps = [{ input: 'Først?' }, { input: 'Så?', expected: { excludes: 'forbudt' } }];
  await world.run([asking('en', 'Hva med RØYK?'), asking('to', 'Pris?'), { id: 'samtale', steps }]);
  const expected = {
    røyk: ['en'],
    'BLÅBÆR PÅ øya er': ['en'],
    ærlig: ['samtale'],
    FØRST: ['samtale'],
    samtale: ['samtale'],
    '50%': ['en'],
    '%': ['en'],
    a_b: ['to'],
    '"gratis"': ['en'],
    'c:\\m': ['to'],
    '.*': [],
    'først? så?': [],
    forbudt: [],
    answers: [],
    gpt: [],
  };
  // A run that has not been read yet is sifted by the database first, which must lose no hit.
  for (const [search, ids] of Object.entries(expected))
    expect([search, await hits(await world.rerun(), { search })]).toEqual([search, ids]);
});

test('a locked case gives no hit and no count, also when it was locked after a search had found it', async () => {
  const cases = [asking('a', 'Kari?', { tags: ['kari'] }), asking('b', 'Kari og Ola?', { split: 'holdout' })];
  const run = await world.run([...cases, asking('c', 'Per?')]);
  expect(await hits(run, { search: 'kari' })).toEqual(['a', 'b']);
  expect(await hits(run, { search: 'kari' }, UNSEEING)).toEqual(['a']);
  expect(await get(run, 'neighbours', { case: 'c', search: 'ola' }, UNSEEING)).toEqual({ previous: null, next: null });

  await change('Kari?', { split: 'holdout' });
  expect(await hits(run, { search: 'kari' }, UNSEEING)).toEqual([]);
  expect(await hits(run, { tag: 'kari' }, UNSEEING)).toEqual([]);
  expect(await hits(run, {}, UNSEEING)).toEqual(['a', 'b', 'c']);
});

test('a locked neighbour goes by its hidden id', async () => {
  const run = await world.run([asking('a', 'Per?'), asking(undefined, 'Kari?', { split: 'holdout' })]);
  const [, hidden] = await hits(run, {}, UNSEEING);
  expect(hidden).toMatch(/^holdout-/);
  expect(await get(run, 'neighbours', { case: 'a' }, UNSEEING)).toEqual({ previous: null, next: hidden });
  expect(await get(run, 'latest-case', { case: hidden }, UNSEEING)).toMatchObject({ state: 'hidden', case: null });
});

test('what a search has found is found no more once it is erased or has expired', async () => {
  world.answer = ({ input }) => ({ 'En?': 'Nordmann?', 'To?': 'Hansen?' })[input] ?? 'Olsen?';
  const run = await world.run([asking('a', 'En?'), asking('b', 'To?'), asking('c', 'Tre?')]);
  const reason = 'Sak 12';
  for (const [search, path, body] of [
    ['tre?', '/test-sets/basics/erasures', { case: 'c', reason }],
    ['nordmann', '/text-erasures', { text: 'Nordmann', reason }],
    ['hansen', `/eval-runs/${run.id}/expiry`, {}],
  ]) {
    expect(await hits(run, { search })).toHaveLength(1);
    await world.http('post', path).send(body);
    expect([search, await hits(run, { search })]).toEqual([search, []]);
  }
  expect(await hits(run, { search: 'to?' })).toEqual(['b']);
});

test('a search follows a run that is under way, and finds the answers that a derived run carries', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  world.answer = ({ input }) => (input === 'q0' ? 'q svar' : held.then(() => ({ error: 'bad-request' })));
  const run = await world.start(checkedCases(2));
  await eventually(async () => (await world.attempts(run, { search: 'q' })).length === 1);
  release();
  await world.wait(run);
  expect(await get(run, 'attempt-counts', { search: 'q' })).toMatchObject({ total: 2, passed: 1, errored: 1 });
  world.answer = () => 'q nytt svar';
  expect(await hits(await world.derive(run, 'retry-errors'), { search: 'svar' })).toEqual(['c0', 'c1']);
});

slowTest(
  'pages, counts and neighbours agree across a long run with repetitions and some very long answers',
  async () => {
    const failing = ['q3', 'q24', 'q25', 'q51'];
    world.answer = ({ input }) => (failing.includes(input) ? `${'lang '.repeat(input === 'q3' ? 8000 : 1)}nei` : input);
    const cases = checkedCases(52).map((each, n) => ({ ...each, tags: [n % 2 ? 'odde' : 'par'] }));
    const run = await world.run(cases, { repetitions: 20, concurrency: 50 });
    expect(await get(run, 'attempt-counts', { tag: 'odde' })).toMatchObject({ total: 520, failed: 60, passed: 460 });

    const paged = [];
    for (let cursor; cursor !== null;) {
      const page = await get(run, 'attempts', { search: 'nei', limit: 7, cursor });
      paged.push(...page.items);
      cursor = page.nextCursor;
    }
    expect(paged).toEqual((await get(run, 'attempts', { outcome: 'failed', limit: 1000 })).items);
    expect(paged).toHaveLength(80);
    expect((await get(run, 'attempts', { search: 'nei', case: 'c25' })).items).toHaveLength(20);
    for (const [query, previous, next] of [
      [{ case: 'c25' }, 'c24', 'c26'],
      [{ case: 'c25', outcome: 'failed' }, 'c24', 'c51'],
      [{ case: 'c51', search: 'nei', tag: 'par' }, 'c24', null],
      [{ case: 'c0', outcome: 'failed' }, null, 'c3'],
      [{ case: 'ukjent' }, null, null],
    ])
      expect([query, await get(run, 'neighbours', query)]).toEqual([query, { previous, next }]);
  },
);

test('a case is followed into the latest version by its identity, and not by its id', async () => {
  const run = await world.run([asking('a', 'En?'), asking('b', 'To?'), asking('c', 'Tre?')]);
  await change('En?', { input: 'En eller to?' });
  await edit({ remove: ['b'] });
  await edit({ put: [asking('b', 'Noe helt annet enn før?')] });
  await edit({ renamed: [{ from: 'c', to: 'd' }], put: [{ ...(await find('Tre?')), id: 'd' }] });
  const latest = (id) => get(run, 'latest-case', { case: id });
  expect(await Promise.all(['a', 'b', 'c'].map(latest))).toMatchObject([
    { testSet: 'basics', version: 5, case: 'a', state: 'changed', definedInCode: false },
    { case: null, state: 'removed' },
    { case: 'd', state: 'unchanged' },
  ]);
});

test('a run can leave out some cases, but not all, nor one that is not there', async () => {
  const run = await world.run(checkedCases(3), { except: ['c1'] });
  expect([run.wholeTestSet, await hits(run, {})]).toEqual([false, ['c0', 'c2']]);
  for (const [choice, code] of [
    [{ except: ['c9'] }, 'runs.refusal.unknown-cases'],
    [{ cases: ['c0'], except: ['c0'] }, 'runs.refusal.all-left-out'],
  ])
    await expect(world.rerun(choice)).rejects.toMatchObject({ reasons: [{ code }] });
});

test("Etterprov's own criteria show in the reader's language, and the case's as they are written", async () => {
  world.judge = (request) => judgeReply(request, () => 'fail');
  const expected = { reference: 'Tre uker.', criteria: 'Is short' };
  const run = await world.run([{ id: 'a', input: 'Frist?', expected }], { language: 'en' });
  const [{ scores }] = (await world.runs.attempts({ ...world.caller, language: 'nb' }, run.id)).items;
  const { reason, criteria } = scores.at(-1);
  const wordings = ['Is short', 'Svaret stemmer i innhold med referansesvaret.'];
  expect(criteria.map(({ criterion }) => criterion)).toEqual(wordings);
  expect(reason.message).toContain(wordings.join(' | '));
  expect(world.judgeRequests[0].input).toContain('The answer agrees in substance');
});

test("a trace has the time of each of the service's model calls", async () => {
  world.answer = () => ({ text: 'q', delayMs: 30 });
  const [{ ms, modelCalls }] = (await get(await world.run(checkedCases(1)), 'trace', { case: 'c0' })).phases;
  expect(modelCalls[0].ms).toBeGreaterThanOrEqual(25);
  expect(modelCalls[0].ms).toBeLessThanOrEqual(ms);
});
