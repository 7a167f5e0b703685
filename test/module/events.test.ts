import { EvalEvents, Publishing } from '#platform';
import { checkedCases, eventually, useWorld } from '../support/world.ts';

const world = useWorld();

let heard, stopListening;
beforeEach(() => {
  heard = [];
  const stops = ['run-finished', 'version-published', 'gate-overridden'].map((type) =>
    world.host.get(EvalEvents).on(type, (event) => heard.push(event)),
  );
  stopListening = () => stops.forEach((stop) => stop());
});
afterEach(() => stopListening());

test('a finished run is announced once, when it can be read as finished', async () => {
  let read;
  const stop = world.host.get(EvalEvents).on('run-finished', ({ run }) => (read = world.runs.get(world.caller, run)));
  const { id, specHash } = await world.run(checkedCases(2));
  await eventually(() => read);
  stop();
  await expect(read).resolves.toMatchObject({ state: 'completed' });
  expect(heard).toMatchObject([
    { type: 'run-finished', tenant: world.tenant, run: id, specHash, state: 'completed', counts: { passed: 2 } },
  ]);
});

test('an override is announced with its version, and a refused publishing is not', async () => {
  const { specHash } = await world.saveDraft();
  await expect(world.publish({ specHash })).rejects.toMatchObject({ code: 'gate-not-passed' });
  expect(heard).toEqual([]);
  await world.publish({ specHash, override: { reason: 'Haster' } });
  expect(heard).toMatchObject([
    { type: 'gate-overridden', version: 1, reason: 'Haster', verdict: 'inconclusive' },
    { type: 'version-published', version: 1, actor: 'tester', service: 'assistant' },
  ]);
});

test('a listener that throws undoes nothing, and keeps no other from hearing', async () => {
  world.host.app.useLogger(false);
  const events = world.host.get(EvalEvents);
  const stops = [
    events.on('version-published', () => JSON.parse('')),
    events.on('version-published', () => heard.push('last')),
  ];
  const { specHash } = await world.saveDraft();
  await world.publish({ specHash, override: { reason: 'Haster' } });
  stops.forEach((stop) => stop());
  expect(heard.at(-1)).toBe('last');
  expect((await world.host.get(Publishing).versions(world.caller, 'assistant')).items).toHaveLength(1);
});
