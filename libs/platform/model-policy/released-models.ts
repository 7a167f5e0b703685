import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import type { Message } from '#i18n';
import { Configuration, sha256 } from '../setup/index.ts';
import { Models } from './models.ts';

/** Owns the rows that are no tenant's. No request can name it, since a tenant's name holds no control character. */
export const INSTALLATION = 'the\tinstallation';

export interface ModelRelease {
  by: string;
  at: Date;
  grounds: { reason: string | null; objections: Message[] };
}

/** Which of the models that the host holds back an operator has released. */
@Injectable()
export class ReleasedModels {
  /** Those that the host marks as awaiting release. */
  readonly marked: string[];

  constructor(
    private readonly database: Database,
    private readonly models: Models,
    { settings }: Configuration,
  ) {
    this.marked = Object.keys(settings.models).filter((model) => settings.models[model]?.awaitingRelease);
  }

  /** A check or a release is of what the name stands for, and lapses if the host points the name elsewhere. */
  digestOf(model: string): string {
    return sha256(JSON.stringify([model, this.models.client.resolve(model)]));
  }

  async releaseOf(model: string): Promise<ModelRelease | undefined> {
    const [release] = await this.database.onceInTenant<ModelRelease>(INSTALLATION, {
      text: 'SELECT released_by AS by, released_at AS at, grounds FROM model_releases WHERE digest = $1',
      values: [this.digestOf(model)],
    });
    return release;
  }

  /** A host's own kind of service may declare a model by the provider's id. */
  async awaited(declared: string[]): Promise<string[]> {
    const { client } = this.models;
    const ids = declared.filter((name) => !client.resolve(name));
    const awaited: string[] = [];
    for (const model of this.marked) {
      const isUsed = declared.includes(model) || ids.some((id) => id === client.resolve(model)?.id);
      if (isUsed && !(await this.releaseOf(model))) awaited.push(model);
    }
    return awaited;
  }

  async release(model: string, by: string, grounds: ModelRelease['grounds']): Promise<void> {
    await this.database.inTenant(INSTALLATION, (transaction) =>
      transaction.rows(
        'INSERT INTO model_releases (digest, model, grounds, released_by) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING',
        [this.digestOf(model), model, JSON.stringify(grounds), by],
      ),
    );
  }
}
