import { Injectable } from '@nestjs/common';
import type { Cap, TenantPolicy } from '#contracts';
import type { Message } from '#i18n';
import { Configuration } from '../setup/index.ts';

/** What the host allows each tenant. */
@Injectable()
export class ModelPolicy {
  constructor(private readonly configuration: Configuration) {}

  /** The models that can be called from here, and that the tenant may use. */
  models(tenant: string): string[] {
    return this.known(tenant).filter((model) => this.configuration.settings.models[model]?.connection !== undefined);
  }

  /** With those that have no connection. */
  known(tenant: string): string[] {
    return Object.keys(this.configuration.settings.models).filter((model) => this.permits(tenant, model));
  }

  /** In order of preference. */
  judges(tenant: string): string[] {
    const { judges = this.configuration.settings.judges } = this.policyOf(tenant);
    return judges.filter((judge) => this.permits(tenant, judge));
  }

  /** Also for a model that only a host's own kind of service calls. */
  permits(tenant: string, model: string): boolean {
    return this.policyOf(tenant).models?.includes(model) ?? true;
  }

  problemsWith(tenant: string, models: string[]): Message[] {
    return models
      .filter((model) => !this.permits(tenant, model))
      .map((model) => ({ code: 'spending.not-permitted', params: { model, models: this.models(tenant).join(', ') } }));
  }

  ceiling(tenant: string): Cap | null {
    return this.policyOf(tenant).monthlyCap ?? null;
  }

  private policyOf(tenant: string): TenantPolicy {
    const { tenants, tenantDefaults: defaults } = this.configuration.settings;
    const own = Object.hasOwn(tenants, tenant) ? tenants[tenant] : undefined;
    return {
      models: own?.models ?? defaults.models,
      judges: own?.judges ?? defaults.judges,
      monthlyCap: own?.monthlyCap ?? defaults.monthlyCap,
    };
  }
}
