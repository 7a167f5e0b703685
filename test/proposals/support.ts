import { Database } from '#database';
import { addProposals } from '../../libs/platform/proposals/index.ts';
import { eventually } from '../support/world.ts';

export const WITHOUT_HOLDOUT = { permissions: ['view', 'manage', 'run'] };

export const stored = (id, input, rest) => ({
  id,
  split: 'open',
  tags: [],
  steps: [{ input, expected: { contains: ['uker'] } }],
  ...rest,
});

export function propose(world, proposals, testSet = 'basics') {
  const marked = proposals.map((each) => ({ origin: { kind: 'built-in' }, ...each }));
  return world.host.get(Database).inTenant(world.tenant, (transaction) => addProposals(transaction, testSet, marked));
}

export async function listed(world, options) {
  return (await world.http('get', '/test-sets/basics/proposals?limit=1000', options).expect(200)).body;
}

export async function acceptAll(world, options) {
  await world
    .http('post', '/test-sets/basics/proposal-decisions', options)
    .send({ decision: 'accepted', proposals: 'waiting' })
    .expect(200);
  return save(world, options);
}

export async function save(world, options) {
  return (await world.http('post', '/test-sets/basics/proposal-saves', options).expect(200)).body;
}

export async function casesOf(world, testSet = 'basics') {
  return (await world.http('get', `/test-sets/${testSet}/versions/latest/cases?limit=1000`)).body.items;
}

export async function ended(world, { id }) {
  let task;
  await eventually(async () => (task = (await world.http('get', `/proposal-tasks/${id}`)).body).state !== 'running');
  return task;
}
