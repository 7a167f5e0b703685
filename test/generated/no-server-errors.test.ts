import { buildOpenApi } from '#server';
import * as groups from '../../libs/contracts/routes/groups.ts';
import { seededRandom } from '../../libs/rules/stopping/random.ts';
import { EXHAUSTIVE } from '../support/exhaustive.ts';
import { useWorld } from '../support/world.ts';
import { encode, Requests } from './requests.ts';
import { seed, UNRELEASED_MODEL } from './tenant.ts';

const SEED = Number(process.env.ETTERPROV_TEST_SEED ?? 1);

/** How many of the optional parts each valid request has. The sparest one that works is the one to be spoiled. */
const SHARES = [0, 0.3, 0.6, 1];

const world = useWorld((settings) => ({
  ...settings,
  models: { ...settings.models, [UNRELEASED_MODEL]: { connection: 'first', awaitingRelease: true } },
}));

const OUT_OF_REACH = [
  // It needs an evaluator of the host's that has left a score pending.
  'post /scores',
  // The proposal has been accepted by then.
  'post /optimisations/{optimisation}/reject',
];

/** A matrix and an optimisation are most of what a tenant costs to make. */
const NEED_SERIES = new Set(['Model matrix', 'Model checks', 'Optimiser', 'Retention and erasure']);

const outcome = {};
let operations, untouched;

async function send({ method, template }, request) {
  const { url, ...init } = encode(template, request);
  const response = await fetch(`${await world.host.app.getUrl()}${url}`, { method: method.toUpperCase(), ...init });
  const isEndless = response.headers.get('content-type')?.includes('event-stream');
  const text = await (isEndless ? response.body.cancel() : response.text());
  if (response.status >= 500)
    outcome.faults.push(
      `${method} ${url.replace(/.*tenants\/[^/]+/, '').slice(0, 300)} ${init.body?.slice(0, 500) ?? ''}`,
    );
  return { ok: response.ok, text };
}

async function probe(operation, requests) {
  const valid = SHARES.map((share) => requests.valid(operation, share));
  const full = valid.at(-1);
  const sendAll = async (all) => {
    const accepted = [];
    for (const request of all) if ((await send(operation, request)).ok) accepted.push(request);
    return accepted;
  };
  // These go first, since much can be done only once.
  const early = await sendAll(requests.sharpened(valid[0], full));
  const [worked] = await sendAll(valid);
  if (!worked && early.length === 0)
    outcome.neverWorked.push(`${operation.method} ${operation.template.replace(/.*{tenant}/, '')}`);
  if (worked && worked !== valid[0]) await sendAll(requests.sharpened(worked, full));
  await sendAll([...requests.spoiled(worked ?? valid[0], full)].filter(() => EXHAUSTIVE || requests.random() < 0.15));

  if (operation.method === 'get') return;
  // What is started after an estimate must repeat its confirmation.
  const { text } = await send(operation, valid[0]);
  const confirmation = /"confirmation":"(.*?)"/.exec(text)?.[1];
  if (confirmation) Object.assign(requests.known, { confirmation });
}

/** The quick form takes every third, and another seed gives it another third. */
const TAGS = [...new Set(Object.values(groups).map(({ tag }) => tag))].filter(
  (_, index) => EXHAUSTIVE || index % 3 === SEED % 3,
);

test.each(TAGS)('no request that is made from the OpenAPI document for %s, valid or not, gives a 500', async (tag) => {
  operations ??= Object.entries(buildOpenApi(world.host.app).paths).flatMap(([template, byMethod]) =>
    Object.entries(byMethod).map(([method, operation]) => ({ ...operation, method, template })),
  );
  const reads = operations.filter(({ method }) => method === 'get');
  const own = [...reads, ...operations.filter(({ method }) => method !== 'get')].filter(({ tags }) => tags[0] === tag);
  const onlyReads = own.every(({ method }) => method === 'get');
  const known = onlyReads
    ? (untouched ??= await seed(world))
    : await seed(world, { series: EXHAUSTIVE || NEED_SERIES.has(tag) });
  const requests = new Requests(tag === 'Documents' ? { ...known, filename: 'a.txt' } : known, seededRandom(SEED));
  Object.assign(outcome, { faults: [], neverWorked: [] });

  for (const operation of own) await probe(operation, requests);
  await world.untilIdle();
  // What was let in must also be fit to read.
  for (const operation of onlyReads ? [] : reads) await send(operation, requests.valid(operation, 0));

  expect(own).not.toEqual([]);
  expect(outcome.faults).toEqual([]);
  // A request that is refused for another reason shows little.
  expect(outcome.neverWorked.filter((operation) => !OUT_OF_REACH.includes(operation))).toEqual([]);
});
