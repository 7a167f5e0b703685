import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Cap, TaskKind, TaskState } from '#contracts';
import type { Message } from '#i18n';
import type { Ledger } from '#rules';

/** Fixed at the start. */
export interface TaskPlan {
  model: string;
  simulated: boolean;
  calls: number;
  maxCost?: Cap;
}

@Entity('proposal_tasks')
export class TaskRow {
  @PrimaryColumn('uuid') id!: string;
  @Column({ type: 'bigint', insert: false }) seq!: string;
  @Column('text', { name: 'test_set' }) testSet!: string;
  @Column('text') kind!: TaskKind;
  @Column('json') plan!: TaskPlan;
  @Column({ type: 'json', insert: false }) usage!: Ledger;
  @Column({ type: 'text', insert: false }) state!: TaskState;
  /** Why it stopped. */
  @Column({ type: 'json', insert: false }) notes!: Message[];
  @Column('text', { name: 'started_by' }) startedBy!: string;
  @Column({ type: 'timestamptz', name: 'created_at', insert: false }) createdAt!: Date;
  @Column({ type: 'timestamptz', name: 'ended_at', insert: false }) endedAt!: Date | null;
}
