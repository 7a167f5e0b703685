import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Decision, JsonObject, Withdrawal } from '#contracts';

@Entity('services')
export class ServiceRow {
  @PrimaryColumn('text') name!: string;
  @Column('json') draft!: JsonObject;
  @Column('int') revision!: number;
  @Column('timestamptz', { name: 'updated_at' }) updatedAt!: Date;
}

@Entity('specs')
export class SpecRow {
  @PrimaryColumn('text') service!: string;
  @PrimaryColumn('text') hash!: string;
  @Column('json') spec!: JsonObject;
  @Column('json') hashed!: JsonObject;
}

@Entity('service_versions')
export class ServiceVersionRow {
  @PrimaryColumn('text') service!: string;
  @PrimaryColumn('int') version!: number;
  @Column('text', { name: 'spec_hash' }) specHash!: string;
  /** With what publishing stamped on it. */
  @Column('json') spec!: JsonObject;
  @Column('json') decision!: Decision | null;
  @Column('json') override!: { reason: string } | null;
  /** The host released it by its own means. */
  @Column('boolean') recorded!: boolean;
  @Column('text', { name: 'published_by' }) publishedBy!: string;
  @Column('timestamptz', { name: 'published_at' }) publishedAt!: Date;
  @Column('json') withdrawal!: Withdrawal | null;
}
