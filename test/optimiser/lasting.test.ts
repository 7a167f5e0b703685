import { Database } from '#database';
import { Optimisations } from '#platform';
import { TestHost } from '#testing';
import { refusalOf } from '../spending/support.ts';
import { testOnServer } from '../support/databases.ts';
import { slowTest } from '../support/exhaustive.ts';
import { eventually, useWorld } from '../support/world.ts';
import {
  ended,
  isProposing,
  optimise,
  optIn,
  PLANTED,
  planted,
  proposals,
  splitCases,
  startOptimising,
} from './support.ts';

const world = useWorld();
/** Three runs on the open cases, two on the holdout, and the proposal. */
const ALL_CALLS = 3 * 2 + 2 * 8 + 1;

/** Every call costs 1 NOK. */
const priced = (text) => ({ text, usage: { input: 100_000, output: 0 } });

beforeEach(async () => {
  world.answer = (request) => priced(planted(request));
  await world.saveDraft();
  await optIn(world, splitCases(2, 8));
});

test('a restart during a proposal repeats that call, and no run', async () => {
  world.answer = (request) => (isProposing(request) ? { stall: true } : planted(request));
  const started = await startOptimising(world);
  await eventually(() => world.provider.requests.some(isProposing));
  world.answer = planted;
  await world.restart();
  expect((await ended(world, started)).conclusion).toBe('better');
  expect(world.provider.requests).toHaveLength(ALL_CALLS + 1);
});

/** The queue gives up on a worker that is alive, and hands its job out again. */
async function expectOneDriverOfTwoJobs() {
  world.answer = (request) => ({ text: planted(request), delayMs: isProposing(request) ? 1500 : 0 });
  const started = await startOptimising(world);
  await eventually(() => world.provider.requests.some(isProposing));
  await world.host
    .get(Database)
    .outsideTenants(`UPDATE etterprov_jobs.job SET state = 'retry' WHERE data->>'id' = $1`, [started.id]);
  expect((await ended(world, started)).conclusion).toBe('better');
  expect(world.provider.requests).toHaveLength(ALL_CALLS);
}

slowTest('an instance that is handed its job twice drives it once', expectOneDriverOfTwoJobs);

testOnServer('of two instances with a job for it, one drives it', async () => {
  const other = await TestHost.start(world.options);
  await expectOneDriverOfTwoJobs().finally(() => other.close());
});

test('cancelling stops its run, and the holdout that it reached counts as used', async () => {
  world.answer = (request) => (request.input.startsWith('HIDDEN') ? { stall: true } : planted(request));
  const { id } = await startOptimising(world);
  await eventually(() => world.provider.requests.some(({ input }) => input.startsWith('HIDDEN')));
  expect(await refusalOf(startOptimising(world))).toEqual(['optimisation-under-way']);
  const cancelled = await world.host.get(Optimisations).cancel(world.caller, id);
  expect(cancelled).toMatchObject({ state: 'cancelled', conclusion: null, holdoutUses: { optimisations: 1 } });
  const { items } = await world.runs.list(world.caller);
  expect([items.length, (await world.wait(items[0])).state]).toEqual([4, 'cancelled']);
  expect(await refusalOf(world.host.get(Optimisations).approve(world.caller, id, { anyway: true }))).toEqual([
    'no-proposal',
  ]);
});

test('the search ends early, so that the budget also covers the proposals and the holdout', async () => {
  world.answer = (request) => priced(isProposing(request) ? proposals(PLANTED, 'Annet.', 'Mer.') : planted(request));
  const found = await optimise(world, { maxCost: { amount: 26.5 } });
  expect(found).toMatchObject({ conclusion: 'better', usage: { total: { cost: { amount: 2 + 1 + 2 + 16 } } } });
  expect(found.notes[0].code).toBe('optimiser.search-ended.budget');
  expect(await world.sql(`SELECT amount::int FROM spending WHERE purpose = 'proposals'`)).toEqual([{ amount: 1 }]);
});

test('a budget that cannot cover the holdout buys no proposal', async () => {
  const found = await optimise(world, { maxCost: { amount: 10 } });
  expect(found).toMatchObject({ state: 'interrupted', notes: [{ code: 'optimiser.stop.budget' }] });
  expect(world.provider.requests).toHaveLength(2);
});

test('a proposal of unknown cost cannot slip under the budget', async () => {
  world.answer = (request) =>
    isProposing(request) ? { text: planted(request), usage: null } : priced(planted(request));
  const found = await optimise(world, { maxCost: { amount: 100 } });
  expect(found).toMatchObject({ state: 'interrupted', notes: [{ code: 'optimiser.stop.cost-unknown' }] });
});
