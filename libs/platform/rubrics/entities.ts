import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Rubric } from '#contracts';

@Entity('rubrics')
export class RubricRow {
  @PrimaryColumn('text') name!: string;
  @PrimaryColumn('int') version!: number;
  @Column('json') body!: Rubric;
  @Column('text', { name: 'created_by' }) createdBy!: string;
  @Column({ type: 'timestamptz', name: 'created_at', insert: false }) createdAt!: Date;
}

/** SQL by which other features read every version of the rubrics. */
export const RUBRICS = '(SELECT name, version, body, created_by, created_at FROM rubrics) AS rubrics';
