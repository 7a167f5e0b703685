import { setImmediate } from 'node:timers/promises';
import { untilFinal } from './waiting.ts';

test('a wait reads again as soon as it is told of the end', async () => {
  const [ended, states] = [new AbortController(), ['running', 'completed']];
  const onProgress = () => ended.abort();
  const waiting = untilFinal(async () => ({ state: states.shift() }), { onProgress }, ended.signal);
  expect(await Promise.race([waiting, setImmediate('paused')])).toEqual({ state: 'completed' });
});
