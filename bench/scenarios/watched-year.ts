import assert from 'node:assert/strict';
import type { WatchHistory } from '#contracts';
import { Database } from '#database';
import { LiveAnswers, Publishing, Watches } from '#platform';
import type { Scenario } from '../bench.ts';
import { seed, type Tenant, tenantOf, withHost } from '../host.ts';
import { p95, until } from '../measure.ts';
import { SERVICE } from '../workload.ts';

const DAY_MS = 86_400_000;

/** All that the portal reads for a service's page, with a year of daily tests and live answers, against one day's. */
export const watchedYear: Scenario = async (bench) => {
  const store = await bench.emptyStore();
  return withHost(bench, store, async (host) => {
    const tenant = await tenantOf(host, 'agency');
    const { caller, api } = tenant;
    const { specHash } = await seed(tenant, 100);
    await host.get(Publishing).publish(caller, SERVICE, { specHash, override: { reason: 'A benchmark.' } });
    const live = { share: 1, min: 0.9, days: 400, expected: { excludes: ['feil'] } };
    await host.get(Watches).save(caller, SERVICE, { schedule: '0 6 29 2 *', live });
    const openPage = (): Promise<unknown> => Promise.all(readsOf(specHash).map((path) => api.get(path)));
    const [days, samples] = [bench.size(365), bench.size(40)];

    await passDay(tenant, days - 1);
    const first = await p95(samples, openPage);
    for (let daysAgo = days - 2; daysAgo >= 0; daysAgo--) await passDay(tenant, daysAgo);
    const history = await api.get<WatchHistory>(`/services/${SERVICE}/watch/history?days=366`);
    assert.deepEqual([history.live.length, history.tests.length], [days, days]);

    const row = { work: `A service's page, p95 with ${days} days watched`, database: store.name, unit: 'ms' } as const;
    const ours = await p95(samples, openPage);
    return [
      { ...row, ours, atMost: 'url' in store.location ? 100 : undefined },
      { ...row, ours, against: { name: 'one day', value: first } },
    ];
  });
};

/** A real round and 100 live answers. The round's time is then moved back. */
async function passDay({ host, caller }: Tenant, daysAgo: number): Promise<void> {
  const at = new Date(Date.now() - daysAgo * DAY_MS).toISOString();
  const answers = Array.from({ length: 100 }, (_, n) => ({
    id: `${daysAgo}-${n}`,
    at,
    input: 'Frist?',
    output: n < 5 ? 'feil' : 'Tre uker.',
  }));
  const watches = host.get(Watches);
  await host.get(LiveAnswers).take(caller, SERVICE, answers);
  await watches.testNow(caller, SERVICE);
  await until(() => watches.get(caller, SERVICE).then(({ isTesting, waiting }) => !isTesting && waiting === 0));
  await host.app
    .get<Database>(Database)
    .inTenant(caller.tenant, (transaction) =>
      transaction.rows(
        'UPDATE watch_rounds SET began_at = $1 WHERE began_at = (SELECT max(began_at) FROM watch_rounds)',
        [at],
      ),
    );
}

function readsOf(specHash: string): string[] {
  const own = [
    'draft',
    'gate/decision',
    'gate',
    'trend',
    'test-sets',
    'versions?limit=1',
    'watch',
    'watch/history?days=365',
    'alarms?needsAttention=true',
  ];
  const runs = `/eval-runs?service=${SERVICE}&limit=20`;
  return [
    ...own.map((path) => `/services/${SERVICE}/${path}`),
    runs,
    `${runs}&specHash=${specHash}`,
    `/model-warnings?service=${SERVICE}`,
  ];
}
