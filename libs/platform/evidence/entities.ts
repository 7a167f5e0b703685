import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { EvidenceOutline, SignedStatement } from '#contracts';

@Entity('evidence_files')
export class EvidenceFileRow {
  @PrimaryColumn('text') service!: string;
  @PrimaryColumn('int') version!: number;
  /** For screens, which need not read the whole file. */
  @Column('json') outline!: EvidenceOutline;
  /** The texts' salts are made from it. It is never sent anywhere. */
  @Column('text', { name: 'salt_secret' }) saltSecret!: string;
  /** The file without its texts, as JSON. */
  @Column('text') signed!: string;
}

@Entity('signed_withdrawals')
export class SignedWithdrawalRow {
  @PrimaryColumn('text') service!: string;
  @PrimaryColumn('int') version!: number;
  @Column('json') signed!: SignedStatement;
}
