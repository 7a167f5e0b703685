import { judgeReply } from '#testing';

/** Makes every answer cost 1 NOK, and every verdict 3, or some times that. */
export function flatPrices(world, delayMs = 0, times = 1) {
  const usage = { input: 100_000 * times, output: 0 };
  world.answer = ({ input }) => ({ text: input, usage, delayMs });
  world.judge = (request) => ({ text: judgeReply(request), usage, delayMs });
}

export const nok = (amount) => ({ amount, currency: 'NOK' });

export const refusalOf = (promise) =>
  promise.then(
    () => 'not refused',
    ({ code, reasons }) => [code, ...reasons.map((reason) => reason.code)],
  );
