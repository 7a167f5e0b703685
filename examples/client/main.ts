import { setTimeout } from 'node:timers/promises';
import createClient from 'openapi-fetch';
import type { components, paths } from './api.js';

const { ETTERPROV_URL, ETTERPROV_API_KEY, ETTERPROV_TENANT: tenant = 'local' } = process.env;
const api = createClient<paths>({ baseUrl: ETTERPROV_URL, headers: { authorization: `Bearer ${ETTERPROV_API_KEY}` } });
const params = { path: { tenant, service: 'appeals' } };

function dataOf<Data>({ data, error }: { data?: Data; error?: components['schemas']['EtterprovProblem'] }): Data {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const spec = { model: 'gpt-6-luna', instructions: 'Svar kort. Klagefristen er tre uker.' };
const { specHash } = dataOf(
  await api.PUT('/api/tenants/{tenant}/services/{service}/draft', { params, body: { spec } }),
);

dataOf(
  await api.POST('/api/tenants/{tenant}/test-sets/{testSet}/versions', {
    params: { path: { tenant, testSet: 'deadlines' }, query: { filename: 'deadlines.csv' } },
    headers: { 'content-type': 'application/octet-stream' },
    body: 'input,contains\nHvor lang er klagefristen?,tre uker\n',
    bodySerializer: (file) => file,
  }),
);
dataOf(
  await api.PUT('/api/tenants/{tenant}/services/{service}/gate', {
    params,
    body: { rules: [{ testSet: 'deadlines', kind: 'threshold', min: 1, basis: 'observed' }] },
  }),
);

let run = dataOf(
  await api.POST('/api/tenants/{tenant}/services/{service}/eval-runs', {
    params,
    body: { testSet: 'deadlines', specHash },
  }),
);
while (!run.endedAt) {
  await setTimeout(200);
  run = dataOf(await api.GET('/api/tenants/{tenant}/eval-runs/{run}', { params: { path: { tenant, run: run.id } } }));
}

const { version } = dataOf(
  await api.POST('/api/tenants/{tenant}/services/{service}/versions', { params, body: { specHash } }),
);
console.log(`${run.counts.passed} of ${run.counts.total} passed. Published as version ${version}.`);
