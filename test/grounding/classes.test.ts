import { setTimeout } from 'node:timers/promises';
import { atLeast, gateSteps, noWorse, OBSERVED } from '../gates/support.ts';
import { SERVICE_MODEL, times, useWorld } from '../support/world.ts';

const world = useWorld();

/** The service echoes what stands before the number. */
const routed = (...pairs) => {
  world.answer = ({ input }) => input.replace(/ \d+$/, '');
  return pairs.map(([label, answer, rest], n) => ({
    id: `c${n}`,
    input: `${answer} ${n}`,
    expected: { label },
    ...rest,
  }));
};
const MIXED = [
  ['Bygg', 'bygg'],
  ['Bygg', '**Bygg**.'],
  ['Bygg', 'Helse'],
  ['Helse', '{"label":"helse"}'],
  ['Skole', 'Bygg eller skole'],
];

test('each class has a precision and a recall, and an answer outside the classes is a class of its own', async () => {
  const { metrics, confusion } = await world.run(routed(...MIXED));
  expect(metrics).toMatchObject({
    label: { estimate: 0.6 },
    'label-recall:bygg': { estimate: 2 / 3, n: 3, lower: expect.closeTo(0.094, 3) },
    'label-precision:bygg': { estimate: 1, n: 2 },
    'label-precision:helse': { estimate: 0.5, n: 2 },
    'label-recall:skole': { estimate: 0, n: 1 },
  });
  expect(confusion).toContainEqual({ label: 'skole', answered: '(other)', attempts: 1 });
});

test('each cell of the matrix opens its own cases', async () => {
  const run = await world.run(routed(...MIXED));
  const opened = [];
  for (const { label, answered } of run.confusion)
    opened.push((await world.attempts(run, { label, answered })).map((each) => each.case));
  expect(new Set(opened)).toEqual(new Set([['c0', 'c1'], ['c2'], ['c3'], ['c4']]));
});

test('without view-holdout, nothing tells the class of a hidden case', async () => {
  const run = await world.run(
    routed(['Bygg', 'Bygg'], ['Hemmelig', 'Hemmelig', { split: 'holdout' }], ['Bygg', 'Bygg', { split: 'holdout' }]),
  );
  const read = async (path) => (await world.http('get', path, { permissions: ['view'] }).expect(200)).body;
  for (const path of [
    `/eval-runs/${run.id}`,
    `/eval-runs/${run.id}/attempts`,
    '/eval-runs',
    '/overview',
    '/test-sets/basics/versions/latest',
    `/evaluations/${run.evaluation}`,
  ])
    expect(JSON.stringify(await read(path)).toLowerCase()).not.toContain('hemmelig');
  expect((await read(`/eval-runs/${run.id}/attempts?label=bygg&answered=bygg`)).items).toHaveLength(1);
});

test('a matrix names no class, and a search says that the name of a class outlasts erasure', async () => {
  await world.run(routed(['Bygg', 'Bygg'], ['Hemmelig', 'Hemmelig', { split: 'holdout' }]));
  await world.saveGate([atLeast(0.5, OBSERVED)]);
  const post = async (path, body, permissions) => (await world.http('post', path, { permissions }).send(body)).body;
  const models = [SERVICE_MODEL, 'gpt-6-sol'];
  const { confirmation } = await post('/services/assistant/matrix-estimates', { models });
  const { id } = await post('/services/assistant/matrices', { models, confirmation });
  await world.untilIdle();
  const { text } = await world.http('get', `/matrices/${id}`, { permissions: ['view'] }).expect(200);
  expect([text.includes('"label"'), text.includes('hemmelig')]).toEqual([true, false]);

  await post('/text-erasures', { text: 'Hemmelig', reason: 'Et navn' });
  const kept = async (permissions) => (await post('/text-searches', { text: 'Hemmelig' }, permissions)).kept;
  expect([await kept(), await kept(['view', 'manage'])]).toEqual([[{ kind: 'class', name: 'basics' }], []]);
});

test("a gate reads a class's precision and recall, and the evidence file recomputes them", async () => {
  await world.run(routed(...MIXED));
  const verdictOn = async (metric, min) => {
    await world.saveGate([atLeast(min, { ...OBSERVED, metric })]);
    return (await world.decide()).verdict;
  };
  expect(await verdictOn('label-precision:Helse', 0.6)).toBe('fail');
  expect(await verdictOn('label-precision:skole', 0.1)).not.toBe('pass');
  await world.saveGate([
    atLeast(0.5, { ...OBSERVED, metric: 'label-precision:helse' }),
    atLeast(0.6, { ...OBSERVED, metric: 'label-recall:bygg' }),
  ]);
  expect((await gateSteps(world).release()).decision.verdict).toBe('pass');
  await expect(world.saveGate([noWorse(0.1, { metric: 'label-precision:bygg' })])).rejects.toMatchObject({
    reasons: [{ code: 'gates.precision-not-paired' }],
  });
});

test("maxSeconds counts the service's time, and not the wait for a turn", async () => {
  world.answer = async ({ input }) => (input === 'q0' ? setTimeout(3100, input) : input);
  const run = await world.run(
    times(3, (n) => ({ id: `c${n}`, input: `q${n}`, expected: { maxSeconds: 3 } })),
    { concurrency: 1 },
  );
  expect((await world.attempts(run)).map(({ outcome }) => outcome)).toEqual(['failed', 'passed', 'passed']);
});

test('a class is hidden in earlier runs too, once all its cases are locked', async () => {
  const run = await world.run(routed(['Bygg', 'Bygg'], ['Hemmelig', 'Hemmelig']));
  await world.saveCases(routed(['Bygg', 'Bygg'], ['Hemmelig', 'Hemmelig', { split: 'holdout' }]));
  const read = async (path) => (await world.http('get', path, { permissions: ['view'] }).expect(200)).body;
  for (const path of [`/eval-runs/${run.id}`, '/eval-runs', `/evaluations/${run.evaluation}`])
    expect(JSON.stringify(await read(path))).not.toContain('hemmelig');
  expect(await read(`/eval-runs/${run.id}`)).toMatchObject({
    metrics: { 'label-recall:bygg': { n: 1 } },
    confusion: [{ label: 'bygg', answered: 'bygg' }],
  });
});
