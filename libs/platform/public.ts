// What hosts import from the package. Each name is in the user docs, or is a type that one of those takes or gives.
export { EtterprovError, Permission } from '#contracts';
export type {
  Answer,
  AttemptView,
  Case,
  ComparisonView,
  DecisionView,
  EstimateView,
  EvaluationView,
  JsonObject,
  Listing,
  ModelCall,
  OptimisationView,
  Page,
  RunSummary,
  RunView,
  UsageView,
  VersionView,
  WrittenCase,
} from '#contracts';
export type { Caller } from './access/index.ts';
export { AuditLog } from './audit/index.ts';
export { Capabilities } from './capabilities/index.ts';
export { Comparisons } from './comparisons/index.ts';
export { EvalModule } from './eval.module.ts';
export { EvidenceFiles, Withdrawals } from './evidence/index.ts';
export { type EvalEvent, EvalEvents } from './events/index.ts';
export { Exports } from './exports/index.ts';
export { Gates, Publishing, Standings } from './gates/index.ts';
export { type Evaluator, type EvaluatorResult, type EvaluatorSubject, RegisterEvaluator } from './judging/index.ts';
export { Listings } from './listings/index.ts';
export { PeriodReports } from './period-reports/index.ts';
export { Provenance } from './provenance/index.ts';
export { Optimisations, OptimiserSettings } from './optimiser/index.ts';
export { Matrices, ModelChecks, ModelReleases } from './matrix/index.ts';
export { Erasure, Retention, TextErasure } from './retention/index.ts';
export { BlindReview, CalibrationRuns, Calibrations, LabelImports, Reviews } from './review/index.ts';
export { Rubrics } from './rubrics/index.ts';
export { EVAL_RUN, LateScores, type EvalRunInput, Evaluations, Health, Runs, TestSetLinks } from './runs/index.ts';
export {
  currentTask,
  meteredFetch,
  RegisterServiceKind,
  type ServiceDescription,
  type ServiceKind,
  type ServiceRequest,
  Services,
  type Task,
} from './services/index.ts';
export type { Access, EvalOptions } from './setup/index.ts';
export { Estimates, Spending } from './spending/index.ts';
export { DefinedTestSets, RegisterTestSet, type TestSetDefinition, TestSets } from './test-sets/index.ts';
export { Alarms, LiveAnswers, Watches } from './watching/index.ts';
