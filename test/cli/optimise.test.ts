import { planted, PLANTED, splitCases } from '../optimiser/support.ts';
import { useRemote } from './remote.ts';

const { world, cli } = useRemote();
const START = ['optimise', 'start', '--service', 'assistant', '--test-set', 'basics', '--rounds', '1'];

test('a pipeline opts in, waits for a proposal and approves it, and prints no holdout text', async () => {
  world.answer = planted;
  await world.saveDraft();
  await world.saveCases(splitCases(2, 8));
  expect(await cli.run(...START)).toMatchObject({ code: 2, stderr: expect.stringContaining('not turned on') });
  await cli.run('optimise', 'on', '--service', 'assistant');

  const { code, stdout, stderr } = await cli.run(...START, '--max-cost', '50', '--wait');
  expect([code, stderr]).toEqual([0, expect.stringContaining('of the 8 holdout cases must go from failed to passed')]);
  expect(stdout).toContain(`  - Svar kort.\n  + Svar kort. ${PLANTED}`);
  const approved = await cli.json('optimise', 'approve', stdout.slice(0, 36));
  expect([approved.value.decision.approved, JSON.stringify(approved).includes('HIDDEN')]).toEqual([true, false]);

  expect((await cli.run(...START, '--wait')).code).toBe(3);
  expect((await cli.run('optimise', 'list', '--service', 'assistant')).stdout).toMatch(
    /Nothing was shown[^]*did better/,
  );
});
