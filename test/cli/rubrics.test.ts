import { judgeReply } from '#testing';
import { casesWith } from '../gates/support.ts';
import { Project } from '../support/processes.ts';
import { checkedCases } from '../support/world.ts';
import { useRemote } from './remote.ts';

const { world, cli } = useRemote();

const PLAIN = 'criteria:\n  - Bruker vanlige ord\n';

test('a rubric is tried, pushed and listed, and a bad file names its fault', async () => {
  const { id } = await world.run(checkedCases(2));
  world.judge = (request) => judgeReply(request, (_, { output }) => (output === 'q0' ? 'fail' : 'pass'));
  cli.write('klarspråk.yaml', PLAIN);
  expect((await cli.run('rubrics', 'try', id, 'klarspråk.yaml')).stdout).toMatch(
    /^1 of 2 answers[^]*c0: Failed\n.*vanlige ord/,
  );
  expect((await cli.run('rubrics', 'push', 'klarspråk.yaml')).stdout).toContain('klarspråk is saved as version 1');
  expect((await cli.run('rubrics', 'list')).stdout).toMatch(/klarspråk, version 1[^]*- Bruker vanlige ord/);

  cli.write('skala.yaml', 'levels: [Dårlig, God]');
  expect(await cli.run('rubrics', 'push', 'skala.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('min'),
  });
});

test('a local run takes its rubrics from files, and prints each as a metric beside the commonest wrong classes', async () => {
  const project = await Project.create();
  project.write('plain.yaml', 'criteria: Bruker vanlige ord');
  project.write('cases.json', casesWith({ rubrics: ['plain'], label: 'q0' }, 3));
  const { code, stdout } = await project.run('cases.json', '--rubric', 'plain.yaml');
  expect(code).toBe(1);
  expect(stdout).toMatch(/Rubric "plain" +100\.0%[^]*q0 +Another answer +2/);
});
