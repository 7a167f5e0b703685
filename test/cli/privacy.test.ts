import { useRemote } from './remote.ts';
import { Project } from '../support/processes.ts';
import { checkedCases, SPEC } from '../support/world.ts';
import { DYR, FRIST, GEBYR, sheet } from '../privacy/support.ts';

const { world, cli } = useRemote();

test("a pipeline sees the pairing, and must ask before it replaces someone else's cases", async () => {
  await world.saveCases([
    { id: 'frist', input: FRIST, expected: 'x' },
    { id: 'gebyr', input: GEBYR, expected: 'x' },
  ]);
  cli.write('basics.csv', sheet([`${FRIST}?`, DYR]));
  const { stdout } = await cli.run('test-sets', 'preview', 'basics.csv');
  expect(stdout).toMatch(/1 +frist +Hvor lang.+Hvor lang[^]*--overwrite/);

  const push = (...options) => cli.run('test-sets', 'push', 'basics.csv', ...options);
  expect(await push()).toMatchObject({ code: 2, stderr: expect.stringMatching(/gebyr.*tester/) });
  expect((await push('--mode', 'add')).stdout).toContain('4 cases');
  expect((await push('--overwrite', '--pair', '2=gebyr')).stdout).toContain('2 cases');
  expect((await cli.api('test-sets/basics/versions/3/cases?id=gebyr')).items).toMatchObject([
    { steps: [{ input: DYR }] },
  ]);
});

test('a name is found and erased', async () => {
  await world.run([{ id: 'frist', input: FRIST, expected: 'x' }, ...checkedCases(1)]);
  expect((await cli.run('retention', 'search', 'nordmann')).stdout).toContain(`basics, frist: ${FRIST}`);
  expect(await cli.run('retention', 'erase-text', 'nordmann')).toMatchObject({ code: 2 });
  expect((await cli.run('retention', 'erase-text', 'nordmann', '--reason', 'Sak 27/1')).stdout).toContain('Cases: 1');
  expect((await cli.json('retention', 'search', 'nordmann')).value).toMatchObject({
    cases: { total: 0 },
    answers: { total: 0 },
  });
});

test("run on a server's data loses neither the draft nor the cases of others, and replaces its own", async () => {
  const project = await Project.create();
  const first = await project.serve();
  const spec = { ...SPEC, instructions: 'Skrevet i portalen.' };
  await first.api('PUT', '/services/assistant/draft', { spec });
  await first.api('POST', '/test-sets/main/versions?filename=a.json', checkedCases(40), 'application/octet-stream');
  await first.command.kill('SIGTERM');

  const run = (name, cases) => {
    project.write(name, cases);
    return project.run(name, '--tenant', 'agency');
  };
  expect(await run('main.json', checkedCases(1))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('39 in all'),
  });
  expect((await run('own.json', checkedCases(2))).code).toBe(0);
  expect((await run('own.json', checkedCases(1))).code).toBe(0);

  const { api } = await project.serve();
  expect((await (await api('GET', '/services/assistant/draft')).json()).spec).toEqual(spec);
  expect((await (await api('GET', '/test-sets')).json()).items).toMatchObject([{ cases: 40 }, { cases: 1 }]);
});
