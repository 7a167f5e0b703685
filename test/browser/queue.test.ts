import { checkedCases } from '../support/world.ts';
import { expectAccessible, expectGone, expectVisible } from './support/checks.ts';
import { usePortal } from './support/portal.ts';
import { holdAnswers } from './support/runs.ts';

const portal = usePortal((settings) => ({ ...settings, worker: { evaluationsPerTenant: 1, handoverSeconds: 0 } }));
const { world } = portal;

test('a queued run shows its place, which moves up by itself until it starts', async () => {
  const letThrough = holdAnswers(world);
  const again = () => world.runs.start(world.caller, 'assistant', { testSet: 'basics' });
  const [, , last] = [await world.start(checkedCases(1)), await again(), await again()];
  const { page, text } = await portal.open(`/runs/${last.id}`, { language: 'nb' });
  const place = (number) => page.getByText(text('portalRuns.queue-place', { place: number }));
  await expectVisible(place(2));
  await expectAccessible(page, 'run-queued');
  letThrough(1);
  await expectVisible(place(1));
  letThrough(2);
  await expectGone(place(1));
});
