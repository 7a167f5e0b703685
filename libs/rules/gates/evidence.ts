import type { MetricValues, Split } from '#contracts';
import type { Groups } from '../groups.ts';
import type { Variant } from '../variants/index.ts';

export interface GateCase {
  split: Split;
  language: string | null;
  tags: string[];
  /** The metrics that apply to the case, besides `pass`, which always does. */
  metrics: string[];
  erased?: boolean;
  variant?: Variant;
}

export interface EvidenceAttempt {
  /** Its case's index in the current test set. Attempts of cases that have changed since are left out. */
  case: number;
  repetition: number;
  /** The id of the run in which the service was called. Null where it may be called again. */
  answer: string | null;
  /** The service gave no answer. */
  errored?: boolean;
  /** The ids of the judges that scored it. */
  judges: string[];
  metrics: MetricValues;
}

export interface EvidenceRun {
  id: string;
  /** The first run's id, shared by all runs derived or carried from it. They fill in the same planned attempts. */
  origin: string;
  repetitions: number;
  /** The run is partial, unfinished, or not of the spec as it is served today. It can count only against a pass. */
  stopped: boolean;
  /** It was started without a judge, so its answers could be read before any was scored. */
  unjudged: boolean;
  /** It ran all of the test set's current version. */
  current: boolean;
  /** A run of the published version whose answers came after the publishing. */
  later?: boolean;
  /** Some of its verdicts may have been given to an earlier run, so it confirms none. */
  reusesVerdicts?: boolean;
  attempts: EvidenceAttempt[];
  /** No verdict depends on this, so it is not signed. */
  forAdvice?: {
    isUnderWay: boolean;
    /** False once its texts are erased. No run can then be derived from it. */
    hasTexts: boolean;
    isReplaySafe: boolean;
    /** Its only missing results are those that the judge was unsure of, which a retry does not change. */
    isOnlyUnsure?: boolean;
    /** A later release has corrected the rules that scored it. */
    isScoredByOldRules: boolean;
    /** A model that the spec does not declare has answered. */
    hasSubstitute?: boolean;
  };
}

/** All that the gate reads about one test set. Runs are oldest first. */
export interface Evidence {
  cases: GateCase[];
  groups: Groups;
  /** The two newest runs must both pass. */
  needsConfirming?: boolean;
  runs: EvidenceRun[];
  /** The published version's runs. */
  baselineRuns: EvidenceRun[];
  /** The ids of the judge that the gate has adopted: one for each model that has answered as that judge. */
  adoptedJudges: ReadonlySet<string>;
}

/** Whether the spec has a published version other than itself to be compared with. */
export type Baseline = 'exists' | 'first-version' | 'is-published';
