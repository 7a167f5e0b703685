import { inspect } from 'node:util';
import { trace } from '@opentelemetry/api';
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { Database } from '#database';
import { ServiceRow } from '../../libs/platform/services/entities.ts';
import { judgedCases, useWorld } from '../support/world.ts';

const exporter = new InMemorySpanExporter();
beforeAll(() =>
  trace.setGlobalTracerProvider(new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] })),
);
afterAll(() => trace.disable());

const world = useWorld();

test('a host’s global tracing gets nothing from the job queue or the SDKs', async () => {
  await world.run(judgedCases(1));
  trace.getTracer('host').startSpan('own').end();
  await trace.getTracerProvider().getDelegate().forceFlush();
  expect(exporter.getFinishedSpans().map(({ name }) => name)).toEqual(['own']);
});

test.each([
  ['pg', (transaction) => transaction.rows('INSERT INTO services (name, draft) VALUES ($1, $2)', ['a', '["PRIVAT",'])],
  ['TypeORM', (transaction) => transaction.insert(ServiceRow, { name: null, draft: { text: 'PRIVAT' } })],
])('an error from %s holds no value of its query', async (_, work) => {
  const error = await world.host
    .get(Database)
    .inTenant(world.tenant, work)
    .catch((thrown) => thrown);
  expect(error.code).toMatch(/^2[23]/);
  expect(inspect(error, { depth: null })).not.toContain('PRIVAT');
});

test('a URL whose password would be read as a database’s name is refused without being quoted', async () => {
  const error = await Database.open({ url: 'postgres://me:a@127.0.0.1:1/PRIVAT@127.0.0.1:1/db' }, []).catch(
    (thrown) => thrown,
  );
  expect(error.reasons).toEqual([{ code: 'setup.unescaped-password' }]);
  expect(inspect(error)).not.toContain('PRIVAT');
});
