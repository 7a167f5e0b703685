import { judgeReply } from '#testing';
import { firstOrAll } from '../support/exhaustive.ts';
import { ageRuns } from '../support/older-scoring.ts';
import { checkedCases, JUDGE_MODEL, useWorld } from '../support/world.ts';
import { atLeast, casesWith, gateSteps, noWorse, specWith } from './support.ts';

const world = useWorld();
const { gated, failFirst, release, trySpec } = gateSteps(world);

const RULES = [atLeast(0.2), noWorse(0.1)];
const regression = async () => (await world.decide()).rules[1];

test.each(
  firstOrAll([
    [30, 'fail'],
    [0, 'pass'],
  ]),
)(
  'a later run by a new snapshot of the judge lowers no bar: a draft that fails %d of 60 ends as %s',
  async (failures, verdict) => {
    const judgeAs = (date) => (request) => ({
      text: judgeReply(request, (_, { input, output }) => (input === output ? 'pass' : 'fail')),
      servedModel: `${JUDGE_MODEL}-${date}`,
    });
    world.judge = judgeAs('20260301');
    await gated(casesWith({ criteria: 'Er riktig' }, 60), RULES);
    const published = await world.rerun();
    await release();
    world.judge = judgeAs('20261001');
    await trySpec(specWith(1), failFirst(failures));
    await world.rerun({ specHash: published.specHash }, failFirst(30));

    const { remedy, remedyRun } = await regression();
    expect([remedy?.code, remedyRun]).toEqual(
      failures ? ['gates.remedy.same-judge', published.id] : [undefined, undefined],
    );
    await world.derive(published, 'judge-again');
    expect((await regression()).verdict).toBe(verdict);
  },
);

test('a later run lowers no bar that older rules scored', async () => {
  await gated(checkedCases(100), RULES);
  const published = await world.rerun();
  await release();
  await ageRuns(world);
  await trySpec(specWith(1), failFirst(20));
  await world.rerun({ specHash: published.specHash }, failFirst(56));

  expect(await regression()).toMatchObject({ remedy: { code: 'gates.remedy.score-again' }, remedyRun: published.id });
  await world.derive(published, 'score-again');
  expect((await regression()).verdict).toBe('fail');
});

test('a run that is resumed after the release lowers no bar', async () => {
  await gated(checkedCases(100), RULES);
  await world.rerun();
  world.answer = () => ({ stall: true });
  const cancelled = await world.runs.start(world.caller, 'assistant', { testSet: 'basics' });
  await world.wait(await world.runs.cancel(world.caller, cancelled.id));
  await release();
  await trySpec(specWith(1), failFirst(20));

  failFirst(56);
  await world.derive(cancelled, 'resume');
  expect((await regression()).verdict).toBe('fail');
});
