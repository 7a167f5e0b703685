import { newDataFolder } from '../support/databases.ts';
import { firstOrAll } from '../support/exhaustive.ts';
import { Project } from '../support/processes.ts';
import { checkedCases, eventually, judgedCases, SPEC } from '../support/world.ts';

const CASES = judgedCases(100);
const CALLS = 2 * CASES.length;
const CONCURRENCY = 16;

/** The provider kills the process as it takes the call, so the others are at every stage of being made and saved. */
function killedAtCall(project, number, command) {
  const { script } = project.provider;
  project.provider.script = async (request) => {
    if (project.calls === number) command.process.kill('SIGKILL');
    return { text: await script(request), delayMs: project.calls % 7 };
  };
  return command.ended;
}

function expectCompletedOnce(project, run, attempts) {
  expect(run).toMatchObject({ state: 'completed', counts: { total: 100, passed: 100 } });
  expect(attempts.map((attempt) => attempt.case)).toEqual(CASES.map(({ id }) => id));
  expect(project.calls - CALLS).toBeGreaterThan(0);
  expect(project.calls - CALLS).toBeLessThanOrEqual(1.25 * CONCURRENCY);
}

// Side by side, since on a database server each waits for a lease to run out.
test.concurrent('after kill -9, the same run command completes the run and pays twice for little', async () => {
  const project = await Project.create();
  project.write('cases.json', CASES);
  const args = ['cases.json', '--concurrency', `${CONCURRENCY}`, '--json', '--include-content'];
  await killedAtCall(project, CALLS / 2, project.start('run', ...args));

  const { code, stdout, stderr } = await project.run(...args);
  const run = JSON.parse(stdout);
  expect(code).toBe(0);
  expect(stderr).toContain(`Continuing the unfinished run ${run.id}`);
  expectCompletedOnce(project, run, run.attempts);
});

test.concurrent('after kill -9, a restarted server completes the run and pays twice for little', async () => {
  const project = await Project.create();
  const first = await project.serve();
  const killed = killedAtCall(project, CALLS / 2, first.command);
  await first.api('PUT', '/services/assistant/draft', { spec: SPEC });
  await first.api('POST', '/test-sets/basics/versions?filename=a.json', CASES, 'application/octet-stream');
  const started = await first.api('POST', '/services/assistant/eval-runs', {
    testSet: 'basics',
    concurrency: CONCURRENCY,
  });
  const { id } = await started.json();
  await killed;

  const { api } = await project.serve();
  const read = async (path = '') => (await api('GET', `/eval-runs/${id}${path}`)).json();
  await eventually(async () => project.calls >= CALLS && (await read()).endedAt);
  expectCompletedOnce(project, await read(), (await read('/attempts?limit=1000')).items);
});

test.concurrent.each(
  firstOrAll([
    ['another tenant', ['--tenant', 'other']],
    ['another setting', ['--repetitions', '2']],
  ]),
)('in a data folder, a command with %s cancels the killed run before it spends more', async (_, change) => {
  const project = await Project.create({ folder: newDataFolder() });
  project.write('cases.json', checkedCases(10));
  await killedAtCall(project, 1, project.start('run', 'cases.json', '--concurrency', '1'));

  const { code, stdout, stderr } = await project.run('cases.json', '--json', ...change);
  expect(code).toBe(0);
  expect(stderr).toMatch(/^Cancelled the unfinished run .* \(assistant, cases\)/);
  expect(project.calls).toBe(1 + JSON.parse(stdout).counts.total);
});
