export { capInForce, isWithin, spentIn, uncountedModel, whyUncountable } from './caps.ts';
export {
  type CaseShape,
  type ExpectedCalls,
  expectedLedger,
  guessedAnswer,
  guessedVerdict,
  meanCall,
  shapeOf,
} from './estimate.ts';
export { type Ledger, ledgerOf, mergeLedgers } from './ledger.ts';
export { summariseUsage } from './summary.ts';
