import { TaskList, TaskView } from '../api/proposal-tasks.ts';
import {
  ProposalChange,
  ProposalCounts,
  ProposalDecisions,
  ProposalList,
  ProposalQuery,
  ProposalView,
  ProposedTestSets,
  SavedProposals,
} from '../api/proposals.ts';
import type { RouteGroup } from './route.ts';

export const PROPOSAL_ROUTES = {
  name: 'Proposals',
  tag: 'Proposals',
  routes: {
    'GET /proposals': {
      id: 'testSets',
      summary: 'List the test sets that have proposals, also those that have no version yet',
      needs: 'view',
      reply: ProposedTestSets,
    },
    'GET /test-sets/:testSet/proposals': {
      id: 'list',
      summary: 'List the cases that are proposed for a test set',
      needs: 'view',
      query: ProposalQuery,
      reply: ProposalList,
    },
    'PUT /test-sets/:testSet/proposals/:proposal': {
      id: 'change',
      summary: 'Accept, edit or reject a proposal',
      needs: 'manage',
      body: ProposalChange,
      reply: ProposalView,
    },
    'POST /test-sets/:testSet/proposal-decisions': {
      id: 'decide',
      summary: 'Accept or reject several proposals',
      needs: 'manage',
      body: ProposalDecisions,
      reply: ProposalCounts,
    },
    'POST /test-sets/:testSet/proposal-saves': {
      id: 'save',
      summary: 'Save the accepted proposals as one new version, and delete the rejected ones',
      needs: 'manage',
      reply: SavedProposals,
    },
    'GET /test-sets/:testSet/proposal-tasks': {
      id: 'tasks',
      summary: 'List the tasks in which a model proposes cases for a test set',
      needs: 'view',
      reply: TaskList,
    },
    'GET /proposal-tasks/:task': {
      id: 'task',
      summary: 'Read how far a task has come',
      needs: 'view',
      reply: TaskView,
    },
    'POST /proposal-tasks/:task/cancel': {
      id: 'cancel',
      summary: 'Cancel a task, and keep what it has proposed',
      needs: 'run',
      reply: TaskView,
    },
  },
} satisfies RouteGroup;
