import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, eventually, judgedCases, times, useWorld } from '../support/world.ts';

const world = useWorld();

const cancel = async ({ id }) => (await world.http('post', `/eval-runs/${id}/cancel`).expect(200)).body;

test('cancelling keeps the finished results, gives up on calls that hang, and accounts for the rest', async () => {
  world.answer = ({ input }) => (['q0', 'q1'].includes(input) ? input : { stall: true });
  const started = await world.start(checkedCases(10), { concurrency: 2 });
  await eventually(() => world.serviceRequests.length === 4);
  const run = await cancel(started);
  expect(run).toMatchObject({
    state: 'cancelled',
    stop: { code: 'cancelled' },
    counts: { total: 10, passed: 2, errored: 0, cancelled: 8 },
    usage: { answers: { calls: 4, unmeteredCalls: 2 } },
  });
  expect(await world.attempts(run)).toHaveLength(10);
  expect(world.serviceRequests).toHaveLength(4);
});

test('cancelling while the judge thinks does not hide a check that has failed', async () => {
  world.answer = ({ input }) => (input === 'q0' ? 'feil' : input);
  world.judge = () => ({ stall: true });
  const started = await world.start(judgedCases(2));
  await eventually(() => world.judgeRequests.length === 2);
  expect((await cancel(started)).counts).toMatchObject({ failed: 1, cancelled: 1 });
});

slowTest('a queued run is cancelled at once, and never starts', async () => {
  world.answer = () => ({ stall: true });
  const running = [];
  for (const count of times(4, (n) => n + 1)) {
    running.push(await world.start(checkedCases(1)));
    await eventually(() => world.serviceRequests.length === count);
  }
  const queued = await cancel(await world.start(checkedCases(1)));
  expect(queued).toMatchObject({ state: 'cancelled', startedAt: null, counts: { cancelled: 1 } });

  await Promise.all(running.map(cancel));
  world.answer = ({ input }) => input;
  await world.run(checkedCases(1));
  expect(world.serviceRequests).toHaveLength(5);
  expect(await world.runs.get(world.caller, queued.id)).toEqual(queued);
});

test('a finished run never changes, by a late cancel or by any statement', async () => {
  const run = await world.run(checkedCases(1));
  expect(await cancel(run)).toEqual(JSON.parse(JSON.stringify(run)));
  await expect(world.sql(`UPDATE runs SET state = 'running'`)).rejects.toThrow('never changes');
});
