import type { Feature } from '../setup/index.ts';
import { BrowsingController } from './browsing.controller.ts';
import { Browsing } from './browsing.ts';
import { DefinedTestSets } from './defined-test-sets.ts';
import { TestSetVersionRow } from './entities.ts';
import { Imports } from './imports.ts';
import { TestSetsController } from './test-sets.controller.ts';
import { TestSets } from './test-sets.ts';
import { Tidying } from './tidying.ts';
import { VersionWriter } from './version-writer.ts';

export { addChanges, casesAsking, erasedQuestions } from './adding.ts';
export { Browsing } from './browsing.ts';
export {
  type CaseFacts,
  caseFacts,
  caseKinds,
  factsAt,
  type ScoringNeeds,
  scoringNeeds,
  testSetsWith,
} from './case-facts.ts';
export { batchesOf, caseAt, casesIn, type Place, placesOf, positionsBetween, positionsWhere } from './case-lists.ts';
export { casesLost, counterparts, counterpartsOfCases, positionsOfCases } from './counterparts.ts';
export { DefinedTestSets, RegisterTestSet, type TestSetDefinition } from './defined-test-sets.ts';
export * from './erasing.ts';
export * from './fragments.ts';
export { caseGroups } from './groups.ts';
export { TestSetVersionRow } from './entities.ts';
export { auditCasesShown } from './holdout-reads.ts';
export { HostEvaluators } from './host-evaluators.ts';
export { likenessOf } from './likeness.ts';
export { caseOrigins, numbersFrom } from './origins.ts';
export { ALIKE } from './pairing.ts';
export { casesAt, findVersion, holdTestSets, latestVersion } from './queries.ts';
export { areLocked } from './locks.ts';
export { questionOf, tenantSalt } from './questions.ts';
export { type StoredCase, storedCases, wordingsWith } from './stored-cases.ts';
export { VersionGuard } from './version-guard.ts';
export { versionView } from './version-view.ts';
export { VersionWriter } from './version-writer.ts';
export { TestSets } from './test-sets.ts';
export {
  classNames,
  hiddenId,
  OPEN,
  openMetrics,
  openValues,
  positionsKnownAs,
  shownTo,
  wordingsAt,
} from './visibility.ts';

export const testSets: Feature = {
  entities: [TestSetVersionRow],
  providers: [DefinedTestSets, Tidying, VersionWriter, Imports, TestSets, Browsing],
  controllers: [TestSetsController, BrowsingController],
  exports: [DefinedTestSets, TestSets],
};
export { hasHadVariants, variantsIn, variantsOf } from './variants.ts';
export { withOriginalsOfToday } from './waiting-variants.ts';
