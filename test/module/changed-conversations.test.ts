import { useWorld } from '../support/world.ts';

const world = useWorld();

const conversation = ({ setup = { person: 7 }, reply = 'Ja' }) => [
  { id: 'flytting', setup, steps: [{ input: 'Flytt meg' }, { reply, expected: 'Flyttet' }] },
];

test.each([{ setup: { person: 8 } }, { reply: 'Nei' }])('a case with another %j is not comparable', async (change) => {
  const baseline = await world.run(conversation({}));
  const { id } = await world.run(conversation(change));
  const { body } = await world.http('get', `/eval-runs/${id}/comparison?baseline=${baseline.id}`);
  expect(body.counts).toMatchObject({ notComparable: 1, unchanged: 0 });
  expect(body.cases[0].input).toBe('Flytt meg');
});
