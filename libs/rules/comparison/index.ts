export {
  type CaseFinding,
  type CasePair,
  compare,
  type ComparedRun,
  conclusionOf,
  type Counterparts,
} from './compare.ts';
