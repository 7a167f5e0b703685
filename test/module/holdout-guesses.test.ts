import { TestSets } from '#platform';
import { checkedCases, useWorld } from '../support/world.ts';

const world = useWorld();
const unseeing = () => ({ ...world.caller, permissions: ['view', 'run', 'manage', 'manage-gates'] });
const secret = { split: 'holdout', input: 'hemmelig', expected: { criteria: 'Er riktig' } };
const save = (testSet, cases) => world.host.get(TestSets).save(unseeing(), testSet, cases);
const idsShown = async (run) => (await world.runs.attempts(unseeing(), run.id, {})).items.map((each) => each.case);

test('a run request knows a hidden case by the id that is shown, and not by the one made from it', async () => {
  const run = await world.run([secret, ...checkedCases(1)]);
  const [{ case: made }] = await world.attempts(run);
  const [shown] = await idsShown(run);
  const start = (cases) => world.runs.start(unseeing(), 'assistant', { testSet: 'basics', cases });
  const derive = (cases) => world.runs.derive(unseeing(), run.id, { mode: 'judge-again', cases });

  for (const ask of [start, derive]) {
    await expect(ask([made])).rejects.toMatchObject({ reasons: [{ code: 'runs.refusal.unknown-cases' }] });
    expect(await idsShown(await world.wait(await ask([shown])))).toEqual([shown]);
  }
});

test.each(['open', 'holdout'])(
  'an uploaded %s case fares the same whether or not the holdout asks the same',
  async (split) => {
    await world.saveDraft();
    const fate = async (testSet, held) => {
      await world.saveCases([held], testSet);
      const { cases, holdoutCases } = await save(testSet, [{ split, input: 'hemmelig', expected: { contains: 'x' } }]);
      const ids = await idsShown(await world.rerun({ testSet }));
      return { cases, holdoutCases, distinct: new Set(ids).size, ids: ids.map((id) => id.replace(/^holdout-\w+/, '')) };
    };
    expect(await fate('right', secret)).toEqual(await fate('wrong', { ...secret, input: 'annet' }));
  },
);

test('the same file again makes no copy of its holdout', async () => {
  await save('basics', [secret]);
  expect(await save('basics', [secret])).toMatchObject({ version: 1, cases: 1 });
});
