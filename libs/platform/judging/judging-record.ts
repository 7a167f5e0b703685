import type { Lineage } from '#rules';

export interface JudgeIdentity extends Lineage {
  /** The same in every run with this model, served model, prompt and parameters. */
  id: string;
  /** Null for calls that no model answered, and for a panel. */
  servedModel: string | null;
  promptVersion: string;
  parameters?: string;
  simulated: boolean;
  /** An evaluator of the host's, whose prompt is its own. */
  host?: true;
  /** Of a panel. */
  members?: JudgeIdentity[];
}

/** Who may judge a run, and who did. It is stored with the run as it grows. */
export interface JudgingRecord {
  enabled: boolean;
  /** The candidates judge together. */
  panel?: true;
  /** Fixed when the run starts. Where another model answers for one, that model's families are added to its own. */
  candidates: (Lineage & { simulated: boolean })[];
  avoidAsJudge: Lineage[];
  /** The models that answered for the service, each with the one that was asked for. */
  answeredBy: { requested: string; served: string }[];
  identities: JudgeIdentity[];
  /** How many verdicts were taken from identical questions. */
  reused?: number;
}
