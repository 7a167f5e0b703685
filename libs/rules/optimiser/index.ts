export { concludeHoldout, winsNeeded } from './holdout.ts';
export { type Brief, type Proposal, proposalQuestion, readProposals } from './proposals.ts';
export { nextMove, type SearchEnd, type Trial } from './search.ts';
