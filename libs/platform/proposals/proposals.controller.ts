import { PROPOSAL_ROUTES } from '#contracts';
import { controller } from '../http/index.ts';
import { Proposals } from './proposals.ts';
import { ProposalTasks } from './tasks/proposal-tasks.ts';

export const ProposalsController = controller(PROPOSAL_ROUTES, [Proposals, ProposalTasks], (proposals, tasks) => ({
  'GET /proposals': (caller) => proposals.testSets(caller),
  'GET /test-sets/:testSet/proposals': (caller, { testSet, query }) => proposals.list(caller, testSet, query),
  'PUT /test-sets/:testSet/proposals/:proposal': (caller, { testSet, proposal, body }) =>
    proposals.change(caller, testSet, proposal, body),
  'POST /test-sets/:testSet/proposal-decisions': (caller, { testSet, body }) => proposals.decide(caller, testSet, body),
  'POST /test-sets/:testSet/proposal-saves': (caller, { testSet }) => proposals.save(caller, testSet),
  'GET /test-sets/:testSet/proposal-tasks': (caller, { testSet }) => tasks.list(caller, testSet),
  'GET /proposal-tasks/:task': (caller, { task }) => tasks.get(caller, task),
  'POST /proposal-tasks/:task/cancel': (caller, { task }) => tasks.cancel(caller, task),
}));
