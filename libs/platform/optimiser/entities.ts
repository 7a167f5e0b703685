import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Cap, OptimisationConclusion, OptimisationState, OptimisationSummary } from '#contracts';
import type { Language, Message } from '#i18n';
import type { Ledger } from '#rules';

/** Fixed at the start. */
export interface OptimisationPlan {
  specHash: string;
  testSetVersion: number;
  openCases: number;
  holdoutCases: number;
  rounds: number;
  candidates: number;
  proposer: string;
  judge: string | null;
  simulated: boolean;
  repetitions: number;
  concurrency: number | null;
  environment: string;
  language: Language;
  maxCost?: Cap;
}

export interface OptimisationProgress {
  /** The spec that each round rewrote, and those that it made. */
  rounds: { from: string; candidates: string[] }[];
  /** Of the proposing model. */
  usage: Ledger;
  /** Calls to it that were begun, and whose end was never recorded. */
  openCalls: number;
}

@Entity('optimisations')
export class OptimisationRow {
  @PrimaryColumn('uuid') id!: string;
  @Column({ type: 'bigint', insert: false }) seq!: string;
  @Column('text') service!: string;
  @Column('text', { name: 'test_set' }) testSet!: string;
  @Column('uuid', { name: 'version_id' }) versionId!: string;
  @Column('json') plan!: OptimisationPlan;
  @Column('json') progress!: OptimisationProgress;
  /** The hash of the spec that goes to the holdout. Setting it is what counts as a use of the holdout. */
  @Column({ type: 'text', insert: false }) choice!: string | null;
  @Column({ type: 'text', insert: false }) state!: OptimisationState;
  @Column({ type: 'text', insert: false }) conclusion!: OptimisationConclusion | null;
  /** Why the search ended, or the whole was stopped. */
  @Column({ type: 'json', insert: false }) notes!: Message[];
  @Column({ type: 'json', insert: false }) decision!: OptimisationSummary['decision'];
  @Column('text', { name: 'started_by' }) startedBy!: string;
  @Column({ type: 'timestamptz', name: 'created_at', insert: false }) createdAt!: Date;
  @Column({ type: 'timestamptz', name: 'ended_at', insert: false }) endedAt!: Date | null;
}
