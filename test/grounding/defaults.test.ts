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
