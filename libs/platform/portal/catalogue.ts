import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Catalogue } from '#contracts';
import type { Language } from '#i18n';
import type { Caller } from '../access/index.ts';
import { Evaluators } from '../judging/index.ts';
import { ModelPolicy, Models } from '../model-policy/index.ts';
import { type ServiceKind, SpecResolver } from '../services/index.ts';
import { Configuration } from '../setup/index.ts';

/** What the host has configured, and the tenant may choose among. It never holds an address, a key or a price. */
@Injectable()
export class Cataloguer {
  constructor(
    private readonly configuration: Configuration,
    private readonly resolver: SpecResolver,
    private readonly models: Models,
    private readonly policy: ModelPolicy,
    private readonly evaluators: Evaluators,
  ) {}

  catalogue({ tenant, language = 'en' }: Caller): Catalogue {
    const { models, environments, limits } = this.configuration.settings;
    return {
      kinds: this.resolver.allKinds().flatMap((kind) => kindView(kind, tenant, language) ?? []),
      models: Object.entries(models)
        .filter(([name]) => this.policy.permits(tenant, name))
        .flatMap(([name, { connection }]) => {
          const { families } = this.models.lineage(name);
          return connection === undefined
            ? []
            : { name, connection, families, simulated: this.models.isSimulated(name) };
        }),
      judges: this.policy.judges(tenant),
      evaluators: this.evaluators.hostNames(),
      environments,
      limits,
    };
  }
}

function kindView(kind: ServiceKind, tenant: string, language: Language): Catalogue['kinds'][number] | undefined {
  const { name, wording } = kind;
  const spec = kind.offer ? kind.offer(tenant) : kind.spec;
  const labels = Object.entries(wording?.fields ?? {}).map(([field, label]) => [field, label[language]] as const);
  return (
    spec && {
      name,
      title: wording?.title[language] ?? name,
      description: wording?.description[language] ?? '',
      schema: z.toJSONSchema(spec, { io: 'input', unrepresentable: 'any' }),
      fields: Object.fromEntries(labels),
    }
  );
}
