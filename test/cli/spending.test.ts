import { flatPrices, nok } from '../spending/support.ts';
import { slowTest } from '../support/exhaustive.ts';
import { Project } from '../support/processes.ts';
import { checkedCases, SERVICE_MODEL } from '../support/world.ts';
import { useRemote } from './remote.ts';

const { world, cli } = useRemote();
const START = ['runs', 'start', '--service', 'assistant', '--concurrency', '1'];

test('run estimates without a call, stops at --max-cost with 2, is resumed with a higher one, and keeps to the file’s ceiling', async () => {
  const project = await Project.create();
  flatPrices(project);
  project.configure({ tenantDefaults: { monthlyCap: nok(5) } });
  project.write('cases.json', checkedCases(5));
  const run = (...args) => project.run('cases.json', '--concurrency', '1', ...args);

  const estimate = await run('--estimate', '--json');
  expect([estimate.code, JSON.parse(estimate.stdout).calls.answers, project.provider.requests.length]).toEqual([
    0, 5, 0,
  ]);
  const stopped = await run('--max-cost', '2');
  expect(stopped).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('reached its cost cap'),
    stderr: expect.stringMatching(/^Expected model calls: 5/),
  });
  expect([(await run('--resume', '--max-cost', '5 nok')).code, project.provider.requests.length]).toEqual([0, 5]);
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining('reached its monthly cap') });
});

test('a pipeline estimates, caps and resumes a run, and reads what the month has cost', async () => {
  flatPrices(world);
  await world.run(checkedCases(4));
  expect((await cli.run('monthly-cap', '100NOK')).stdout).toMatch(
    /NOK.4\.00 is spent this month, and the cap is NOK.100/,
  );
  expect((await cli.run(...START, '--estimate')).stdout).toMatch(/calls: 4\..*Cost: NOK.4\.00\.\nNOK.96\.00 is left/);

  const stopped = await cli.json(...START, '--max-cost', '1', '--wait');
  const [{ id, stop }] = stopped.value.runs;
  expect([stopped.code, stop.code]).toEqual([2, 'cost-cap']);
  expect((await cli.run('runs', 'resume', id, '--max-cost', 'none', '--wait')).code).toBe(0);
  expect((await cli.run('usage')).stdout).toMatch(new RegExp(`${SERVICE_MODEL} +8 +800,000 +0 +NOK.8\\.00`));
});

slowTest('a wait says so once when the first answers show that the run will reach its cap', async () => {
  flatPrices(world, 150);
  await world.saveDraft();
  await world.saveCases(checkedCases(40));
  const { stderr } = await cli.run(...START, '--test-set', 'basics', '--max-cost', '12', '--wait');
  expect(stderr).toMatch(/Cost: NOK.[\d.]+ to NOK.[\d.]+\.\nMost likely about/);
  expect(stderr.match(/basics: Going by the answers so far.*\n.*will probably stop/g)).toHaveLength(1);
});

test('a key without view-usage starts a run with no estimate', async () => {
  await world.run(checkedCases(1));
  cli.permissions = ['view', 'run'];
  const { code, stdout, stderr } = await cli.run(...START, '--wait');
  expect([code, /NOK|Expected/.test(stdout + stderr)]).toEqual([0, false]);
});

test.each([[[...START, '--max-cost', '1,000']], [[...START, '--estimate', '--wait']], [['monthly-cap', '100']]])(
  '%j is refused',
  async (args) => expect((await cli.run(...args)).stderr).toMatch(/such as|starts nothing/),
);
