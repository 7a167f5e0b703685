import { drafter, handbook, ruleOf } from '../documents/support.ts';
import { useRemote } from './remote.ts';

const { world, cli } = useRemote();
const SET = ['--test-set', 'basics'];

test('documents are pushed, drafted from and replaced, and the proposals are decided and saved', async () => {
  world.answer = drafter();
  cli.write('regler.md', handbook(3));
  cli.write('tom.txt', '');
  const pushed = await cli.run('documents', 'push', 'tom.txt', 'regler.md', ...SET);
  expect(pushed).toMatchObject({ code: 2, stdout: expect.stringContaining('Passages: 3.') });
  expect(pushed.stderr).toMatch(/tom.txt is not saved[^]*holds no text/);

  const drafted = await cli.run('documents', 'draft', ...SET, '--cases', '3', '--languages', 'nb,nn', '--wait');
  expect(drafted).toMatchObject({ code: 0, stdout: expect.stringContaining('Cases proposed: 3.') });
  const { stdout } = await cli.run('proposals', 'list', ...SET);
  expect(stdout).toContain('Written by the model');
  await cli.run('proposals', 'reject', stdout.slice(0, 36), ...SET);
  await cli.run('proposals', 'accept', '--all', ...SET);
  expect((await cli.run('proposals', 'save', ...SET)).stdout).toContain('2 cases are saved in version 1.');

  cli.write(
    'regler.md',
    handbook(3, (n) => ruleOf(n, 3)),
  );
  expect((await cli.run('documents', 'push', 'regler.md', ...SET)).stdout).toContain(
    'One case has a quote that is gone',
  );
});
