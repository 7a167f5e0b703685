import { checkedCases } from '../support/world.ts';
import { answersOf, LEAP_DAYS, watching } from '../watching/support.ts';
import { useRemote } from './remote.ts';

const { world, cli } = useRemote();
const watch = (...words) => cli.run('watch', ...words, '--service', 'assistant');

test('a pipeline pushes a watch, and fails on its alarm, and never passes an unwatched service', async () => {
  const { specHash } = await world.run(checkedCases(20));
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.5 }]);
  await world.publish({ specHash });
  cli.write(
    'watch.yaml',
    `schedule: '${LEAP_DAYS}'\nlive:\n  share: 0.05\n  min: 0.9\n  expected: { personalData: false }\n`,
  );
  expect((await watch('push', 'watch.yaml')).stdout).toContain('5.0% of live answers are scored, and 90.0% must pass');
  expect((await watch('check')).code).toBe(3);
  await watching(world).score(answersOf(400));
  expect((await watch('check', '--test-now')).code).toBe(0);

  world.answer = () => 'Nei.';
  expect(await watch('check', '--test-now')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('now passes 0%'),
  });
  const [{ id }] = await watching(world).alarms();
  expect((await watch('acknowledge', id, '--reason', 'Sett.')).stdout).toContain('acknowledged it: Sett.');
});
