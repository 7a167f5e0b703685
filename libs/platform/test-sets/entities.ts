import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('test_set_versions')
export class TestSetVersionRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('text', { name: 'test_set' }) testSet!: string;
  @Column('int') version!: number;
  /** Null on the main line. A branch's version takes the next number, and is never the latest. */
  @Column('text') branch!: string | null;
  /** Of all that the version holds, so that saving the same again makes no new one. */
  @Column('text') digest!: string;
  @Column('int') cases!: number;
  /** How many independent draws its cases are. Null in format 1. */
  @Column('int') groups!: number | null;
  @Column('int', { name: 'holdout_cases' }) holdoutCases!: number;
  @Column('text', { name: 'created_by' }) createdBy!: string;
  @Column({ type: 'timestamptz', name: 'created_at', insert: false }) createdAt!: Date;
}
