import { originals } from '../variants/support.ts';
import { useRemote } from './remote.ts';

const { world, cli } = useRemote();

test('variants are proposed, accepted and compared with their originals, and texts are shown only when asked for', async () => {
  await Promise.all([world.saveDraft(), world.saveCases(originals(12))]);
  expect((await cli.run('test-sets', 'variants', 'basics', '--kind', 'lower-case', 'no-aeoa')).stdout).toContain(
    '24 cases are proposed',
  );
  await cli.run('proposals', 'accept', '--all', '--test-set', 'basics');
  await cli.run('proposals', 'save', '--test-set', 'basics');
  world.answer = ({ input }) => (input.includes('å') ? input : 'Skjønner ikke.');
  const { id } = await world.rerun();

  const [ofRun, plain, whole] = await Promise.all([
    cli.run('runs', 'get', id, '--markdown', 'run.md'),
    cli.run('runs', 'parity', id),
    cli.json('runs', 'parity', id, '--include-content', '--margin', '0.3'),
  ]);
  for (const { stdout } of [ofRun, plain]) expect(stdout).toMatch(/No æøå +100\.0% +0\.0% +-100 /);
  expect(cli.read('run.md')).toMatch(
    /\n\| Variant \| Originals \|.*\n.*\n\| Lower case \| 100\.0% \| 100\.0% \| 0 \|.*\n\| No æøå \| 100\.0% \| 0\.0% \| \\-100 \|[^]*"No æøå" is more than 10 /,
  );
  expect(plain.stdout).toContain('c0-no-aeoa passed 0.0%, and its original c0 passed 100.0%');
  expect(plain.stdout).not.toContain('svar på');
  expect(whole.value.kinds.map(({ standing }) => standing)).toEqual(['within', 'outside']);
  expect(whole.value.items[0].original.input).toBe('Når får jeg svar på sak 0?');
});

test('a model writes variants while the command waits, and the robustness set comes with its rules', async () => {
  await world.saveCases(originals(1));
  world.answer = () => JSON.stringify({ variants: [{ kind: 'nynorsk', messages: ['Når får eg svar på sak 0?'] }] });
  const [written, robustness] = await Promise.all([
    cli.json('test-sets', 'variants', 'basics', '--kind', 'nynorsk', '--wait'),
    cli.run('test-sets', 'robustness', 'robusthet', '--language', 'nb'),
  ]);
  expect(written).toMatchObject({ code: 0, value: { state: 'completed', proposed: 1 } });
  expect(robustness.stdout).toMatch(/30 cases are proposed.*tag attack\) must be at least 100%/s);
});
