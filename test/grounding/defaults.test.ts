import { scoreAnswers, withDefaults } from '#rules';
import { checkedCases, useWorld } from '../support/world.ts';
import { upload } from './support.ts';

const world = useWorld();

const FILE = `
defaults:
  expected: { maxLix: 40, excludes: dessverre }
cases:
  - { id: a, input: Hei }
  - { id: b, input: Hallo, expected: { maxLix: 50, excludes: aldri } }
`;
const latest = (path = '') => world.http('get', `/test-sets/basics/versions/latest${path}`).expect(200);
const expectations = async () => (await latest('/cases')).body.items.map(({ steps }) => steps[0].expected);
const setDefaults = (expected, options) => world.http('put', '/test-sets/basics/defaults', options).send({ expected });

test("defaults go to every case: lists add up, and a case's own value wins", async () => {
  await upload(world, 'a.yaml', FILE);
  expect(await expectations()).toEqual([
    { maxLix: 40, excludes: ['dessverre'] },
    { maxLix: 50, excludes: expect.arrayContaining(['aldri', 'dessverre']) },
  ]);
});

test('new defaults replace the old in every case, and leave what a case says itself', async () => {
  await upload(world, 'a.yaml', FILE);
  await setDefaults({ personalData: false }).expect(200);
  expect(await expectations()).toEqual([
    { personalData: false },
    { personalData: false, maxLix: 50, excludes: ['aldri'] },
  ]);
});

test('taking away all that a case is checked by is refused, and names the case', async () => {
  await upload(world, 'a.yaml', FILE);
  expect((await setDefaults({}).expect(422)).body.reasons).toMatchObject([{ at: { case: 'a' } }]);
  await setDefaults({ maxLix: 30 }, { permissions: ['view', 'run'] }).expect(403);
});

test('a spreadsheet and an added case get the defaults that the test set has', async () => {
  await world.saveCases(checkedCases(1));
  await setDefaults({ maxSeconds: 5 }).expect(200);
  await upload(world, 'a.csv', 'id,input\nny,Hei');
  await world
    .http('post', '/test-sets/basics/edits')
    .send({ basedOn: 3, put: [{ id: 'nyere', input: 'Hallo' }] })
    .expect(201);
  expect(await expectations()).toEqual([{ maxSeconds: 5 }, { maxSeconds: 5 }]);
});

test.each(['yaml', 'csv', 'xlsx'])('an export as %s that is uploaded again changes nothing', async (format) => {
  const { version } = await upload(world, 'a.yaml', FILE);
  const { body } = await latest(`/export?format=${format}`).responseType('blob');
  expect((await upload(world, `a.${format}`, body)).version).toBe(version);
  expect((await latest()).body.defaults.expected).toMatchObject({ maxLix: 40 });
});

test('a default that is changed in an exported file is changed in every case', async () => {
  await upload(world, 'a.yaml', FILE);
  const { body } = await latest('/export?format=yaml').responseType('blob');
  await upload(world, 'a.yaml', body.toString().replace('maxLix: 40', 'maxLix: 30'));
  expect((await expectations()).map(({ maxLix }) => maxLix)).toEqual([30, 50]);
});

test('the export of an earlier version does not bring later defaults to its cases', async () => {
  await upload(world, 'a.yaml', FILE);
  const before = await expectations();
  await setDefaults({ personalData: false }).expect(200);
  const { body } = await world.http('get', '/test-sets/basics/versions/1/export?format=yaml').responseType('blob');
  await upload(world, 'a.yaml', body);
  expect(await expectations()).toEqual(before);
});

test.each([{ rubrics: ['tone'] }, { faithful: true }])(
  'the default %j does not take the decision from what a step itself expects',
  (defaults) => {
    const steps = [
      { input: 'Fristen?', expected: { contains: ['tre uker'] } },
      { input: 'Takk', expected: { criteria: ['Er høflig'] } },
    ];
    const answers = [{ text: 'Ti år.' }, { text: 'Bare hyggelig.' }];
    const scores = scoreAnswers(withDefaults({ type: 'criteria', steps }, defaults), answers, { type: 'text' });
    expect(scores.filter(({ deciding }) => !deciding)).toEqual([]);
  },
);

test("a rubric's name is the same where its å is written as two characters", async () => {
  await upload(world, 'a.csv', 'input,rubrics\nHei,klarspråk'.normalize('NFD'));
  expect(await expectations()).toEqual([{ rubrics: ['klarspråk'] }]);
});
