import { readdirSync } from 'node:fs';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases } from '../support/world.ts';
import { useRemote } from './remote.ts';

const { world, cli } = useRemote();

const FOREIGN = 'Henvendelse;Må ha;Dato\nFrist?;tre uker|klage;i går\n';
const MAPPING = ['--map', 'Henvendelse=input', 'Må ha=contains', '*=ignore', '--list-separator', '|'];

const savedCases = async (name) => (await cli.api(`test-sets/${name}/versions/latest/cases`)).items;

test('a preview names the columns that are not understood and saves nothing, and flags map them', async () => {
  cli.write('saker.csv', FOREIGN);
  const unmapped = await cli.run('test-sets', 'preview', 'saker.csv', '--lang', 'nb');
  expect(unmapped).toMatchObject({ code: 2, stdout: expect.stringMatching(/Henvendelse +ikke forstått/) });
  const mapped = await cli.run('test-sets', 'preview', 'saker.csv', ...MAPPING);
  expect(mapped).toMatchObject({ code: 0, stdout: expect.stringMatching(/Frist\?[^]*1 added/) });
  expect((await cli.api('test-sets')).items).toEqual([]);

  await cli.run('test-sets', 'push', 'saker.csv', ...MAPPING);
  expect((await savedCases('saker'))[0].steps).toEqual([
    { input: 'Frist?', expected: { contains: ['tre uker', 'klage'] } },
  ]);
});

slowTest(
  'a multiple-choice index that may count from 0 or 1 needs its flag, and the preview shows the choice',
  async () => {
    cli.write('quiz.csv', 'question,choices,answer\nHovedstad?,Bergen|Oslo,1\n');
    expect(await cli.run('test-sets', 'preview', 'quiz.csv')).toMatchObject({ code: 2 });
    expect(await cli.run('test-sets', 'preview', 'quiz.csv', '--choice-by', 'from-0')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/counting from 0[^]*"B\) Oslo"/),
    });
  },
);

test("another tool's expectation that cannot be kept stops the push until it is accepted, and surprises are warned of", async () => {
  cli.write('theirs.csv', 'question,__expected1,__expected2\nHovedstad?,Contains: Oslo,javascript:true\n');
  expect((await cli.run('test-sets', 'push', 'theirs.csv')).code).toBe(2);
  expect(await cli.run('test-sets', 'push', 'theirs.csv', '--accept-dropped')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Warning: row 2'),
  });
});

test('a test set with its holdout is exported as a workbook that is pushed again unchanged', async () => {
  await world.saveCases(checkedCases(20));
  expect((await cli.json('test-sets', 'holdout', 'basics', '--share', '0,5')).value.holdoutCases).toBeGreaterThan(0);
  await cli.run('test-sets', 'export', 'basics', '--out', 'copy.xlsx');
  await cli.run('test-sets', 'push', 'copy.xlsx');
  expect(await savedCases('copy')).toEqual(await savedCases('basics'));
});

test('a run and a comparison are exported, and a refused export leaves no file', async () => {
  const [baseline, { id }] = [await world.run(checkedCases(3)), await world.rerun()];
  await cli.run('runs', 'export', id, '--out', 'run.jsonl');
  await cli.run('runs', 'export-comparison', id, '--baseline', baseline.id, '--out', 'comparison.csv');
  const refused = await cli.run('runs', 'export', id, '--out', 'run.pdf');
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('xlsx, csv, jsonl') });
  expect(readdirSync(cli.folder).sort()).toEqual(['comparison.csv', 'run.jsonl']);
  expect(cli.read('run.jsonl').trim().split('\n')).toHaveLength(3);
  expect(cli.read('comparison.csv')).toContain('c2');
});
