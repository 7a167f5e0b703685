import assert from 'node:assert/strict';
import { sum } from '#rules';
import { until } from '../measure.ts';
import { SERVICE } from '../workload.ts';
import { liveAnswerAt, spansOf } from './inputs.ts';
import type { Feature, Trip } from './journey.ts';

const WATCH = { schedule: '0 6 29 2 *', live: { share: 1, min: 0.9, expected: { contains: ['tre uker'] } } };
const reason = 'Benchmark';

/** After a release. */
export const OPERATING: Feature[] = [
  {
    name: 'Watch',
    before: ({ bench }) => bench.write('watch.yaml', JSON.stringify(WATCH)),
    call: ({ call }) => call('PUT /services/:service/watch', { body: WATCH }),
    command: 'watch push watch.yaml --service :service',
  },
  {
    name: 'Scheduled tests',
    async call({ call }) {
      await call('POST /services/:service/watch/tests');
      await until(async () => !(await call('GET /services/:service/watch')).isTesting);
    },
    command: 'watch check --service :service --test-now',
    // No live answer has come yet.
    exitCodes: [3],
  },
  {
    name: 'Live answers, until scored',
    call: (trip) =>
      sendLive(trip, (indexes) =>
        trip.call('POST /services/:service/live-answers', { body: { answers: indexes.map(liveAnswerAt) } }),
      ),
  },
  {
    name: 'OTLP spans, until scored',
    call: (trip) => sendLive(trip, (indexes) => trip.call('POST /otlp/v1/traces', { body: spansOf(indexes) as never })),
    needsHttp: true,
    async after({ call, cases }) {
      const { live } = await call('GET /services/:service/watch/history');
      assert.equal(sum(live.map(({ pass }) => pass.n)), 2 * cases);
    },
  },
  {
    name: 'Alarms, history and live answers',
    async call({ call }) {
      assert.equal((await call('GET /services/:service/alarms')).items[0]?.kind, 'live-fell');
      await call('GET /services/:service/watch/history');
      await call('GET /services/:service/live-answers', { query: { outcome: 'failed' } });
    },
    command: 'watch check --service :service',
    exitCodes: [1],
    screen: ['/services/:service/watch', 'Acknowledge'],
  },
  {
    name: 'Overview',
    call: ({ call }) => call('GET /overview'),
    screen: ['/services', SERVICE],
  },
  {
    name: 'Withdrawal',
    call: ({ call }) => call('POST /services/:service/versions/:version/withdrawal', { body: { reason } }),
    command: `withdraw --service :service --at 1 --reason ${reason}`,
  },
  {
    name: 'Webhooks, until all are delivered',
    call: ({ call }) =>
      until(async () => {
        const [webhook] = (await call('GET /webhooks')).items;
        assert.equal(webhook?.failure, null);
        return webhook.waiting === 0;
      }),
    command: 'webhooks',
  },
  {
    name: 'Period report',
    call: ({ call }) => call('GET /services/:service/period-report'),
    command: 'evidence period --service :service --out period.json',
  },
  { name: 'Usage', call: ({ call }) => call('GET /usage'), command: 'usage', screen: ['/usage', SERVICE] },
  {
    name: 'Search for a name',
    call: ({ call }) => call('POST /text-searches', { body: { text: 'haster' } }),
    command: 'retention search haster',
  },
  {
    name: 'Erasure of a name',
    call: ({ call }) => call('POST /text-erasures', { body: { text: 'haster', reason } }),
    command: `retention erase-text haster --reason ${reason}`,
  },
  {
    name: 'Erasure of a case',
    call: ({ call }) => call('POST /test-sets/:testSet/erasures', { body: { case: 'case-1', reason } }),
    command: `retention erase-case cases case-1 --reason ${reason}`,
  },
  {
    name: 'Audit',
    call: async ({ call }) => assert.ok((await call('GET /audit-log/verification')).intact),
    command: 'audit verify',
    screen: ['/audit', SERVICE],
  },
];

/** As many answers as there are cases, 100 in a request. */
async function sendLive({ call, cases }: Trip, send: (indexes: number[]) => Promise<unknown>): Promise<void> {
  const indexes = [...Array(cases).keys()];
  while (indexes.length > 0) await send(indexes.splice(0, 100));
  await until(async () => (await call('GET /services/:service/watch')).waiting === 0);
}
