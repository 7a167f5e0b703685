import type { Feature } from '../setup/index.ts';
import { ProposalsController } from './proposals.controller.ts';
import { Proposals } from './proposals.ts';
import { TaskDriver } from './tasks/driver.ts';
import { TaskRow } from './tasks/entities.ts';
import { TaskPlanner } from './tasks/planner.ts';
import { ProposalTasks } from './tasks/proposal-tasks.ts';

export { addProposals, type NewProposal } from './adding.ts';
export { eraseProposals, eraseProposalsAsking, eraseProposalsFrom } from './erasing.ts';
export { hasHiddenProposals, proposalsShownTo, proposedFrom, waitingFromLive } from './queries.ts';
export { demandFor } from './proposals.ts';
export { cannotPropose } from './tasks/planner.ts';
export { ProposalTasks } from './tasks/proposal-tasks.ts';
export type { Asking, Reading, Work } from './tasks/work.ts';

export const proposals: Feature = {
  entities: [TaskRow],
  providers: [Proposals, TaskPlanner, TaskDriver, ProposalTasks],
  controllers: [ProposalsController],
};
