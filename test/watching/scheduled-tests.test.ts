import { EvalEvents } from '#platform';
import { judgeReply, TestHost } from '#testing';
import { testOnServer } from '../support/databases.ts';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, eventually, fairJudge, judgedCases, SERVICE_MODEL, SPEC, useWorld } from '../support/world.ts';
import { LEAP_DAYS, watching } from './support.ts';

const world = useWorld();
const watch = watching(world);

const failFirst = (count) => (world.answer = ({ input }) => (Number(input.slice(1)) < count ? 'Nei.' : input));
const scheduledRuns = () => world.sql('SELECT id, spec_hash FROM runs WHERE series_id IS NOT NULL ORDER BY seq');

async function published(cases = checkedCases(20), schedule = LEAP_DAYS, min = 0.5) {
  const run = await world.run(cases);
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min, basis: 'observed' }]);
  await world.publish({ specHash: run.specHash, override: { reason: 'Test' } });
  await watch.save({ schedule });
  return run;
}

test('a service that holds costs one run of the published version, whatever the draft is', async () => {
  const { specHash } = await published();
  await world.saveDraft({ ...SPEC, instructions: 'Annet.' });
  await watch.round();
  const runs = await scheduledRuns();
  expect(runs).toEqual([{ id: expect.any(String), spec_hash: specHash }]);
  expect(await watch.alarms()).toEqual([]);
  expect(await watch.history()).toMatchObject({
    tests: [{ testSet: 'basics', version: 1, run: runs[0].id, pass: { estimate: 1, n: 20 } }],
    marks: [{ kind: 'released', version: 1 }],
  });
  expect((await watch.get()).nextTestsAt).toMatch(/-02-29T05:00:00/);
});

test('a drop that a second run confirms raises one alarm, which ends when the service is back', async () => {
  const baseline = await published();
  const heard = [];
  const stop = world.host.get(EvalEvents).on('alarm-raised', (event) => heard.push(event));
  failFirst(10);
  await watch.round();
  const runs = (await scheduledRuns()).map(({ id }) => id);
  const [alarm] = await watch.alarms();
  expect(runs).toHaveLength(2);
  expect(alarm).toMatchObject({
    kind: 'tests-fell',
    rate: { was: 1, now: 0.5, n: 20 },
    runs,
    baselineRun: baseline.id,
  });
  expect(alarm.message).toBe(
    'Version 1 now passes 50% of 20 cases in basics. It passed 100% of them when it was published.',
  );

  await watch.round();
  expect(await watch.alarms()).toMatchObject([{ id: alarm.id, since: alarm.since, endedAt: null }]);
  failFirst(0);
  await watch.round();
  expect(await watch.alarms()).toMatchObject([{ id: alarm.id, endedAt: expect.any(String) }]);
  stop();
  expect(heard).toMatchObject([{ alarm: alarm.id, service: 'assistant', rate: { was: 1, now: 0.5 } }]);
});

slowTest('one bad run that the next do not repeat wakes nobody', async () => {
  await published();
  let calls = 0;
  world.answer = ({ input }) => (calls++ < 20 ? 'Nei.' : input);
  await watch.round();
  expect(await watch.alarms()).toEqual([]);
});

test("a judge's unlucky verdicts are not reused to confirm themselves", async () => {
  await published(judgedCases(8));
  world.answer = ({ input }) => `${input}.`;
  let asked = 0;
  world.judge = (request) => (asked++ < 8 ? judgeReply(request, () => 'fail') : fairJudge(request));
  await watch.round();
  expect(await watch.alarms()).toEqual([]);
});

test('a slow fall is held against the published results, and not against yesterday', async () => {
  await published();
  for (const count of [1, 2, 3, 4]) {
    failFirst(count);
    await watch.round();
  }
  expect(await watch.alarms()).toMatchObject([{ kind: 'tests-fell', rate: { was: 1, now: 0.8 } }]);
});

slowTest('cases that came after the release are no drop, and are held against their first result', async () => {
  await published();
  const hard = checkedCases(10).map(({ id }) => ({ id: `hard-${id}`, input: `h${id}`, expected: { contains: 'x' } }));
  const added = checkedCases(10).map(({ id }) => ({ id: `new-${id}`, input: `n${id}`, expected: { contains: 'nc' } }));
  await world.saveCases([...checkedCases(20), ...hard, ...added]);
  await watch.round();
  expect(await watch.alarms()).toEqual([]);
  world.answer = ({ input }) => (input.startsWith('n') ? 'Nei.' : input);
  await watch.round();
  expect(await watch.alarms()).toMatchObject([{ kind: 'tests-fell', rate: { was: 0.75, now: 0.5, n: 40 } }]);
});

test('one case that now always fails is an alarm where the gate demands them all', async () => {
  await published(checkedCases(20), LEAP_DAYS, 1);
  failFirst(1);
  await watch.round();
  expect(await watch.alarms()).toMatchObject([
    { kind: 'tests-fell', rate: { was: 1, n: 20 }, runs: { length: 3 }, reasons: [{ code: 'watch.notice.under-bar' }] },
  ]);
});

test('editing every case does not end an alarm', async () => {
  await published();
  failFirst(10);
  await watch.round();
  await world.saveCases(checkedCases(20).map((each) => ({ ...each, expected: { ...each.expected, excludes: 'xyz' } })));
  await watch.round();
  await watch.round();
  expect(await watch.alarms()).toMatchObject([{ kind: 'tests-fell', endedAt: null }]);
});

test("runs that fail never push a bad result out of the gate's sight", async () => {
  await published(checkedCases(20), LEAP_DAYS, 0.9);
  await watch.round();
  failFirst(10);
  await watch.round();
  world.answer = () => ({ error: 'bad-key' });
  for (let day = 0; day < 3; day++) await watch.round();
  expect((await world.decide()).verdict).toBe('fail');
});

test('cases of one group count once', async () => {
  await published(checkedCases(20).map((each, n) => ({ ...each, ...(n < 10 && { group: 'en' }) })));
  failFirst(10);
  await watch.round();
  expect(await watch.alarms()).toEqual([]);
});

test('a new served model raises one alarm, however well it does', async () => {
  await published();
  world.answer = ({ input }) => ({ text: input, servedModel: `${SERVICE_MODEL}-2027-02-01` });
  await watch.round();
  await watch.round();
  const alarms = await watch.alarms({ needsAttention: true });
  expect(alarms).toMatchObject([{ kind: 'model-changed', version: 1 }]);
  expect(alarms[0].reasons[0].message).toContain(`${SERVICE_MODEL}-2027-02-01 answered`);
});

test('a service that gives no answers is tried twice, and then said to be unwatched, never fine', async () => {
  await published();
  world.answer = ({ input }) => (Number(input.slice(1)) % 4 === 0 ? { error: 'too-long' } : input);
  await watch.round();
  const [alarm] = await watch.alarms();
  expect(alarm).toMatchObject({ kind: 'could-not-run', source: 'tests', runs: { length: 2 } });
  expect(alarm.reasons.map(({ message }) => message)).toEqual([
    'basics gave no result.',
    '5 of 20 attempts got no answer or no score.',
  ]);
  expect((await watch.history()).tests).toEqual([]);
  failFirst(0);
  await watch.round();
  expect((await watch.alarms())[0].endedAt).not.toBeNull();
});

test('at the monthly cap nothing is called, and an alarm says why without an amount', async () => {
  await published();
  await world
    .http('put', '/usage/monthly-cap')
    .send({ cap: { amount: 0.000001, currency: 'NOK' } })
    .expect(200);
  world.provider.requests.length = 0;
  await watch.round();
  expect(world.provider.requests).toEqual([]);
  expect(await watch.alarms()).toMatchObject([
    { kind: 'could-not-run', reasons: [{}, { code: 'spending.refusal.monthly-cap' }] },
  ]);
});

test('a schedule with nothing published says so at once, and raises an alarm at its time', async () => {
  await world.saveDraft();
  expect((await watch.save({ schedule: LEAP_DAYS })).obstacles).toMatchObject([{ code: 'watch.obstacle.no-version' }]);
  await watch.round();
  expect(await watch.alarms()).toMatchObject([{ kind: 'could-not-run', endedAt: null }]);
  await watch.save({});
  expect((await watch.alarms())[0].endedAt).not.toBeNull();
});

slowTest('an archived service is not run, and keeps its schedule', async () => {
  await published(checkedCases(3), '*/2 * * * * *');
  await world.http('patch', '/services/assistant').send({ archived: true }).expect(200);
  const nextOf = async () => (await watch.get()).nextTestsAt;
  let first;
  await eventually(async () => (first = await nextOf()));
  const runs = await scheduledRuns();
  await eventually(async () => (await nextOf()) > first);
  expect(await scheduledRuns()).toEqual(runs);
  await world.sql('DELETE FROM watch_rounds');
});

test('a schedule comes round by itself, also after a restart, until it is removed', async () => {
  await published(checkedCases(3), '* * * * * *');
  await world.restart();
  const before = (await scheduledRuns()).length;
  await eventually(async () => (await scheduledRuns()).length >= before + 2);
  await watch.save({});
  await eventually(async () => !(await watch.get()).isTesting);
  expect(await world.sql('SELECT FROM watch_rounds WHERE ended_at IS NULL')).toEqual([]);
});

testOnServer('two instances make one run for each time of the schedule', async () => {
  const other = await TestHost.start(world.options);
  onTestFinished(() => other.close());
  await published(checkedCases(3), '* * * * * *');
  await eventually(async () => (await scheduledRuns()).length >= 3);
  await watch.save({});
  await eventually(async () => !(await watch.get()).isTesting);
  const times = await world.sql('SELECT DISTINCT due_at FROM watch_rounds');
  expect(await scheduledRuns()).toHaveLength(times.length);
});

test("the gate reads only some of a watch's runs, and its bar stays the published results", async () => {
  const { id } = await published();
  await world.saveGate([{ testSet: 'basics', kind: 'no-regression', margin: 0.05, basis: 'observed' }]);
  failFirst(10);
  for (let day = 0; day < 4; day++) await watch.round();
  const { specHash, id: draftRun } = await world.run(checkedCases(20), {
    spec: { ...SPEC, instructions: 'Like dårlig.' },
  });
  const { verdict, rules } = await world.decide(specHash);
  expect((await world.http('get', `/eval-runs/${draftRun}/comparison`)).body.baseline.run).toBe(id);
  const scheduled = (await scheduledRuns()).map((run) => run.id);
  expect([verdict, rules[0].result.estimate]).toEqual(['fail', -0.5]);
  expect(rules[0].baselineRuns).toEqual([id, scheduled[0], ...scheduled.slice(-6)]);
});

test.each([
  [{ schedule: 'hver dag' }, 'watch.problem.schedule'],
  [{ schedule: '6' }, 'watch.problem.schedule'],
  [{ schedule: '0 6 31 2 *' }, 'watch.problem.schedule'],
  [{ schedule: '0 6 * * *', timeZone: 'Oslo' }, 'watch.problem.time-zone'],
  [{ live: { share: 5, expected: { maxLix: 40 }, min: 0.9 } }, 'input.too-big'],
  [{ live: { share: 1, expected: {}, min: 0.9 } }, 'scores.problems.nothing-to-check'],
  [{ live: { share: 1, expected: { reference: 'Ja' }, min: 0.9 } }, 'input.unknown-key'],
  [{ live: { share: 1, expected: { rubrics: ['ukjent'] }, min: 0.9 } }, 'errors.rubric-not-found'],
])('%j is refused with its cause', async (settings, code) => {
  await world.saveDraft();
  const { body } = await world.http('put', '/services/assistant/watch').send(settings).expect(422);
  expect(body.reasons).toMatchObject([{ code }]);
});

test("a colleague's change of the watch is not overwritten", async () => {
  await world.saveDraft();
  await watch.save({ schedule: LEAP_DAYS, basedOn: 0 });
  await expect(watch.save({ basedOn: 0 })).rejects.toMatchObject({ code: 'edited-meanwhile' });
});
