import { Column, Entity, JoinColumn, ManyToOne, PrimaryColumn, VirtualColumn } from 'typeorm';
import {
  type AnswerForm,
  type Cap,
  type Carried,
  type Confusion,
  type Counts,
  type Derivation,
  type Metrics,
  type PanelFigures,
  REREADINGS,
  type RubricVersion,
  type RunState,
  type SeriesKind,
  type SourceFailures,
  type Stop,
  type Trouble,
} from '#contracts';
import type { Language, MessageCode } from '#i18n';
import { type Answered, hasOlderScoring, type Ledger, type MetricGroup, type StopRule } from '#rules';
import type { JudgingRecord } from '../judging/index.ts';
import { RUBRICS } from '../rubrics/index.ts';

/** The lease's columns are left out on purpose: only `Lease` reads them. */
@Entity('evaluations')
export class EvaluationRow {
  @PrimaryColumn('uuid') id!: string;
  @Column({ type: 'bigint', insert: false }) seq!: string;
  @Column('text') service!: string;
  /** Null where the pace is found as it goes. */
  @Column('int') concurrency!: number | null;
  @Column('text', { name: 'idempotency_key' }) idempotencyKey!: string | null;
  @Column('text', { name: 'request_digest' }) requestDigest!: string | null;
  @Column('text', { name: 'started_by' }) startedBy!: string;
  @Column({ type: 'timestamptz', name: 'created_at', insert: false }) createdAt!: Date;
}

export interface Usage {
  answers: Ledger;
  judges: Ledger;
}

/** Fixed at the start. */
export interface RunPlan {
  testSetVersion: number;
  /** In the test set's version, chosen or not. */
  testSetCases: number;
  language: Language;
  replaySafe: boolean;
  declaredModels: string[];
  /** What had lately answered for the service's models. Absent in format 1. */
  servedBefore?: Answered[];
  /** How many of the failed cases that it was to run again are no longer in the test set. */
  failedGone?: number;
  /** Models beside the declared ones whose kin may not judge. */
  avoidAsJudge?: string[];
  series?: { kind: SeriesKind; step: string; skipsConfirming?: boolean };
  buildingBlocks: string[];
  form: AnswerForm;
  /** As it was asked for: the name of one, or whether to pick one. */
  judge: boolean | string;
  /** Whether any of its cases is put to a judge. */
  asksJudge: boolean;
  /** It reuses no verdict, since it is to confirm a pass or continues a judging anew. */
  asksAnew?: boolean;
  /** Those of the test set's version, chosen or not. Absent in format 1. */
  judgedChecks?: string[];
  /** Those that the test set's version uses, as they were at the start. Absent where it uses none. */
  rubrics?: RubricVersion[];
  /** Those that the version's cases expect. Absent where there are none. */
  classes?: string[];
  /** Those that the host's own judges among its evaluators declare. */
  hostJudgeModels: string[];
  /** Shared by the evaluation's runs. It counts what their parents spent. */
  maxCost?: Cap;
  /** Only a run that may stop early takes its cases in random order. */
  seed?: number;
  etterprovVersion: string;
  /** Of the rules that score its answers. Absent for version 1. */
  scoringVersion?: number;
  applicationVersion?: string;
  dataVersion?: string;
  /** Of a run of only the changed cases. Those derived from it have none. */
  carried?: Carried & {
    /** Of the test set in the run that it carries from. */
    versionId: string;
    /** How many of the models that answered for it had done so before it began. */
    models: number;
  };
  /** Why it runs every case, although only the changed ones were asked for. */
  notCarried?: MessageCode;
  derivation?: {
    mode: Derivation;
    inheritedUsage: Usage;
    /** How many attempts it began with. Absent in format 1. */
    carried?: number;
    /** The parent was scored by older rules or rubrics, so none of its scores is carried over unchecked. */
    outdated?: boolean;
    /** The parent stopped for want of answers. */
    afterTrouble?: boolean;
  };
}

/** Saved with every batch of attempts. */
export interface RunProgress {
  counts: Counts;
  usage: Usage;
  answerMs: number;
  scoringMs: number;
  judging: JudgingRecord;
  /** Set once a score is left pending: the longest that any may be waited for. */
  waitSeconds?: number;
  /** What keeps it from getting results, as its worker last saw it. */
  trouble?: Trouble[];
  /** Without a fixed concurrency: the attempts under way when the latest began. */
  underWay?: number;
  /** The part of `usage` that has yet to be added to the tenant's books. */
  unbooked?: Usage;
}

/** Worked out once, when the run ends. */
export interface RunResults {
  metrics: Metrics;
  unscoredCasesByJudge: Record<string, number>;
  unscoredCasesByIdentity: Record<string, number>;
  panel?: PanelFigures;
  confusion?: Confusion;
  sourceFailures?: SourceFailures;
  /** Over the attempts that called the service, here or in a parent. */
  meanAnswerMs: number;
  /** Why attempts got no result, the commonest cause first. Absent in format 1. */
  trouble?: Trouble[];
}

/** Other tenants' runs are not counted: they would show how busy those are, and never keep a tenant from its first. */
function queuePlaceOf(run: string): string {
  return `SELECT count(DISTINCT ahead.evaluation_id)::int FROM runs AS ahead
          WHERE ${run}.state = 'queued' AND ahead.state = 'queued' AND ahead.seq <= ${run}.seq HAVING count(*) > 0`;
}

function continuationOf(run: string): string {
  return `SELECT id FROM runs AS later WHERE later.derived_from = ${run}.id
          AND later.plan->'derivation'->>'mode' <> ALL('{${REREADINGS.join()}}') LIMIT 1`;
}

function changedRubricsOf(run: string): string {
  return `SELECT EXISTS (SELECT FROM json_to_recordset(${run}.plan->'rubrics') AS used (rubric text, version int)
          JOIN ${RUBRICS} ON rubrics.name = used.rubric AND rubrics.version > used.version)`;
}

/** It was scored by rules or rubrics that have since changed, so it must be scored again before it can give a pass. */
export function isOutdated({ plan, hasOlderRubrics }: RunRow): boolean {
  return hasOlderScoring(plan) || Boolean(hasOlderRubrics);
}

/** The id of a run's line: one fresh run with all that are derived or carried from it. A line has one answer for each attempt. */
export function lineOf({ carriedOrigin, originId }: Pick<RunRow, 'carriedOrigin' | 'originId'>): string {
  return carriedOrigin ?? originId;
}

export function carriedView({ from, answers, rescored }: Carried): Carried {
  return { from, answers, rescored };
}

@Entity('runs')
export class RunRow {
  @PrimaryColumn('uuid') id!: string;
  @Column({ type: 'bigint', insert: false }) seq!: string;
  @Column('uuid', { name: 'evaluation_id' }) evaluationId!: string;
  @ManyToOne(() => EvaluationRow, { eager: true }) @JoinColumn({ name: 'evaluation_id' }) evaluation!: EvaluationRow;
  @Column('uuid', { name: 'series_id' }) seriesId!: string | null;
  @Column('uuid', { name: 'derived_from' }) derivedFrom!: string | null;
  /** The first run of a chain of derived ones, which all fill in the same planned attempts. */
  @Column('uuid', { name: 'origin_id' }) originId!: string;
  /** For a run that holds carried answers: the fresh run that its line began with. */
  @Column('uuid', { name: 'carried_origin' }) carriedOrigin!: string | null;
  /** The run that passed, and that the gate wanted to see again. */
  @Column('uuid') confirms!: string | null;
  @VirtualColumn({ type: 'uuid', query: (run) => `SELECT id FROM runs AS later WHERE later.confirms = ${run}.id` })
  confirmedBy?: string | null;
  @VirtualColumn({ type: 'uuid', query: continuationOf }) continuedBy?: string | null;
  @Column('text') service!: string;
  @Column('text', { name: 'spec_hash' }) specHash!: string;
  @Column('text', { name: 'test_set' }) testSet!: string;
  @Column('uuid', { name: 'version_id' }) versionId!: string;
  /** Of the chosen cases, in order. Null for the whole test set. */
  @Column('int', { array: true }) positions!: number[] | null;
  @Column('int') repetitions!: number;
  @Column('text') environment!: string;
  /** Null on the main line. */
  @Column('text') branch!: string | null;
  @Column('json') plan!: RunPlan;
  @VirtualColumn({ type: 'bool', query: changedRubricsOf }) hasOlderRubrics?: boolean | null;
  @Column({ type: 'json', name: 'stop_rules', select: false }) stopRules?: StopRule[] | null;
  @Column({ type: 'text', insert: false }) state!: RunState;
  @VirtualColumn({ type: 'int', query: queuePlaceOf }) queuePlace?: number | null;
  /** Set as soon as the run is to stop. Its state follows once its attempts are accounted for. */
  @Column({ type: 'json', insert: false }) stop!: Stop | null;
  @Column('json') progress!: RunProgress;
  @Column({ type: 'json', insert: false }) results!: RunResults | null;
  @Column({ type: 'json', name: 'metric_groups', insert: false, select: false }) metricGroups?: MetricGroup[] | null;
  @Column({ type: 'uuid', name: 'ticket_secret', insert: false }) ticketSecret!: string;
  @Column({ type: 'timestamptz', name: 'scores_due', insert: false }) scoresDue!: Date | null;
  /** How many pending scores have not come, by evaluator. Null for a run that never waited. */
  @Column({ type: 'jsonb', name: 'scores_awaited', insert: false }) scoresAwaited!: Record<string, number> | null;
  @Column({ type: 'timestamptz', name: 'created_at', insert: false }) createdAt!: Date;
  @Column({ type: 'timestamptz', name: 'started_at', insert: false }) startedAt!: Date | null;
  @Column({ type: 'timestamptz', name: 'ended_at', insert: false }) endedAt!: Date | null;
  @Column({ type: 'timestamptz', name: 'texts_erased_at', insert: false }) textsErasedAt!: Date | null;
}
