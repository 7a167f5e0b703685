import { ModelChecks, Permission } from '#platform';
import { judgeReply } from '#testing';
import { PAGES } from '../../apps/portal/shared/pages.ts';
import { PLAIN, saveRubric } from '../grounding/support.ts';
import { MINI, NOVA, runMatrix, withModels } from '../matrix/support.ts';
import { isProposing, optimise, optIn, PLANTED, proposals } from '../optimiser/support.ts';
import { propose, stored } from '../proposals/support.ts';
import { reviewing } from '../review/support.ts';
import { slowTest } from '../support/exhaustive.ts';
import { SERVICE_MODEL, SPEC, times } from '../support/world.ts';
import { seedWatch } from '../watching/support.ts';
import { usePortal } from './support/portal.ts';
import { pageAt, Walk } from './support/walk.ts';

const portal = usePortal((settings) => ({ ...withModels(settings), language: 'nb' }));
const { world } = portal;

const ROLES = {
  reader: ['view'],
  staff: ['view', 'run', 'manage', 'review'],
  auditor: ['view', 'view-holdout', 'view-usage', 'audit'],
  reviewer: ['review'],
  operator: ['operate', 'view-usage'],
};

const CASES = times(12, (n) => ({
  id: `sak${n}`,
  input: `Spørsmål ${n}`,
  language: 'nb',
  tags: ['klage'],
  split: n < 4 ? 'open' : 'holdout',
  expected: { contains: 'tre uker', criteria: 'Oppgir fristen', reference: 'Tre uker.' },
}));

let tenant, everything;

/** One agency that has done a little of everything, all of it in Norwegian. */
async function seed() {
  world.answer = (request) => {
    if (isProposing(request)) return proposals('Vær høflig.', `${SPEC.instructions} ${PLANTED}`);
    if (request.input.endsWith(' 3')) return request.instructions === SPEC.instructions ? 'Vet ikke.' : 'Om tre uker.';
    const isGood = request.instructions.includes(PLANTED) || /[02468]$/.test(request.input);
    return isGood ? 'Fristen er tre uker.' : 'Fristen er snart.';
  };
  world.judge = (request) =>
    judgeReply(request, (_, { output }) => ({
      verdict: output.includes('tre uker') ? 'pass' : 'fail',
      explanation: 'Vurdert mot fristen.',
    }));
  const observed = { testSet: 'basics', basis: 'observed' };
  await saveRubric(world, 'klarspråk', PLAIN);
  await world.saveCases(CASES.slice(1));
  const first = await world.run(CASES);
  await world.saveGate([
    { ...observed, kind: 'threshold', min: 0.4 },
    { ...observed, kind: 'no-regression', margin: 0.1 },
  ]);
  await world.publish({ specHash: first.specHash });
  const second = await world.run(CASES, { spec: { ...SPEC, instructions: 'Svar presist.' } });
  await reviewing(world).label(second, { verdictOf: () => 'pass', count: 3 });
  await propose(world, [{ case: stored('ny', 'Hvor lang er fristen?') }]);
  await seedWatch(world);
  await optIn(world, CASES);
  await optimise(world, { rounds: 1 });
  await runMatrix(world, { models: [SERVICE_MODEL, MINI] });
  const [checks, request] = [world.host.get(ModelChecks), { current: SERVICE_MODEL, candidate: NOVA }];
  const { confirmation } = await checks.estimate(world.caller, request);
  await checks.start(world.caller, { ...request, confirmation });
  await world.untilIdle();
}

async function walkAs(permissions) {
  if (!tenant) await seed();
  world.tenant = tenant ??= world.tenant;
  const { page } = await portal.open('', { language: 'nb', permissions });
  const names = ['assistant', 'basics', world.caller.actor, ...Object.keys(world.options.models)];
  return new Walk(page, tenant, names);
}

async function walkEverything() {
  const walk = await walkAs(Permission.options);
  await walk.followLinks();
  return walk;
}

test('links lead from the start page to every page that the portal has, all in bokmål and none a dead end', async () => {
  everything = await walkEverything();
  expect([...everything.faults]).toEqual([]);
  const reached = [...everything.visited.values()].map(pageAt);
  expect(Object.keys(PAGES).filter((page) => !reached.includes(page))).toEqual([]);
});

slowTest.each(Object.entries(ROLES))(
  'the %s is offered no link that is refused, and finds words and a way on at any page that a colleague sends',
  async (_, permissions) => {
    everything ??= await walkEverything();
    const walk = await walkAs(permissions);
    await walk.followLinks();
    for (const address of everything.visited.values())
      if (![...walk.visited.values()].map(pageAt).includes(pageAt(address))) await walk.visit(address);
    expect([...walk.faults]).toEqual([]);
  },
);

test("the walk finds a permission's key, a code, an English word, a refusal and a dead end", async () => {
  const walk = await walkAs(['view']);
  const title = 'Du trenger view-usage. portalRuns.run.title failed.';
  await walk.page.route(/\/overview/, (route) =>
    route.fulfill({ status: 409, contentType: 'application/problem+json', json: { title, reasons: [] } }),
  );
  await walk.page.route(/\/alarms/, (route) => route.fulfill({ json: { items: [], nextCursor: null } }));
  await walk.page.reload();
  const { refusals } = await walk.visit('/services');
  expect(refusals).toEqual([expect.stringContaining(title)]);
  expect([...walk.faults].map((fault) => fault.split(': ')[1])).toEqual([
    'shows portalRuns.run.title',
    'shows view-usage',
    'shows failed',
    'is a dead end',
  ]);
});
