import { hostModule } from '../support/host-module.ts';
import { useWorld } from '../support/world.ts';

const script = { setup() {}, invoke: ({ input }) => input, cleanup() {} };
const world = useWorld((settings) => ({ ...settings, imports: [hostModule(script)] }));
const OWN = { spec: { kind: 'own-with-hooks' } };

const conversation = ({ setup = { person: 7 }, reply = 'Ja' }) => [
  { id: 'flytting', setup, steps: [{ input: 'Flytt meg' }, { reply, expected: 'Flyttet' }] },
];

test.each([{ setup: { person: 8 } }, { reply: 'Nei' }])('a case with another %j is not comparable', async (change) => {
  const baseline = await world.run(conversation({}), OWN);
  const { id } = await world.run(conversation(change), OWN);
  const { body } = await world.http('get', `/eval-runs/${id}/comparison?baseline=${baseline.id}`);
  expect(body.counts).toMatchObject({ notComparable: 1, unchanged: 0 });
  expect(body.cases[0].input).toBe('Flytt meg');
});
