import { ConfigurableModuleBuilder, Module, type OnApplicationShutdown } from '@nestjs/common';
import { DiscoveryModule, RouterModule } from '@nestjs/core';
import { Database } from '#database';
import { auditLog } from './audit/index.ts';
import { capabilities } from './capabilities/index.ts';
import { comparisons } from './comparisons/index.ts';
import { documents } from './documents/index.ts';
import { evidence } from './evidence/index.ts';
import { events } from './events/index.ts';
import { fileExports } from './exports/index.ts';
import { gates } from './gates/index.ts';
import { http, withRoutes } from './http/index.ts';
import { jobs } from './jobs/index.ts';
import { judging } from './judging/index.ts';
import { listings } from './listings/index.ts';
import { matrix } from './matrix/index.ts';
import { modelPolicy } from './model-policy/index.ts';
import { optimiser } from './optimiser/index.ts';
import { periodReports } from './period-reports/index.ts';
import { portal } from './portal/index.ts';
import { proposals } from './proposals/index.ts';
import { retention } from './retention/index.ts';
import { provenance } from './provenance/index.ts';
import { review } from './review/index.ts';
import { rubrics } from './rubrics/index.ts';
import { runs } from './runs/index.ts';
import { services } from './services/index.ts';
import { Configuration, type EvalOptions } from './setup/index.ts';
import { spending } from './spending/index.ts';
import { telemetry } from './telemetry/index.ts';
import { testSets } from './test-sets/index.ts';
import { variants } from './variants/index.ts';
import { watching } from './watching/index.ts';
import { webhooks } from './webhooks/index.ts';

/** In the order that the data goes. A later feature imports earlier ones only. */
const FEATURES = [
  jobs,
  http,
  auditLog,
  events,
  webhooks,
  telemetry,
  modelPolicy,
  capabilities,
  services,
  rubrics,
  testSets,
  judging,
  runs,
  spending,
  proposals,
  documents,
  variants,
  comparisons,
  review,
  gates,
  listings,
  provenance,
  evidence,
  optimiser,
  matrix,
  watching,
  periodReports,
  fileExports,
  retention,
  portal,
];

interface Mounting {
  /** The path that the routes stand under, before `/api/tenants/{tenant}`. */
  prefix?: string;
  /** Lets every module of the host inject the services without importing this one. */
  isGlobal?: boolean;
  /** False mounts no routes, for a process that only injects the services. */
  routes?: boolean;
}

const { ConfigurableModuleClass, MODULE_OPTIONS_TOKEN } = new ConfigurableModuleBuilder<EvalOptions>()
  .setClassMethodName('forRoot')
  .setExtras<Mounting>(
    { prefix: 'etterprov', isGlobal: false, routes: true },
    (definition, { prefix = 'etterprov', isGlobal, routes = true }) => ({
      ...definition,
      global: isGlobal,
      controllers: routes ? FEATURES.flatMap(({ controllers = [] }) => controllers).map(withRoutes) : [],
      imports: [...(definition.imports ?? []), RouterModule.register([{ path: prefix, module: definition.module }])],
    }),
  )
  .build();

@Module({
  imports: [DiscoveryModule],
  providers: [
    {
      provide: Configuration,
      inject: [MODULE_OPTIONS_TOKEN],
      useFactory: (options?: EvalOptions) => new Configuration(options),
    },
    {
      provide: Database,
      inject: [Configuration],
      useFactory: ({ database }: Configuration) =>
        Database.open(
          database,
          FEATURES.flatMap(({ entities = [] }) => entities),
        ),
    },
    ...FEATURES.flatMap(({ providers = [] }) => providers),
  ],
  exports: FEATURES.flatMap(({ exports = [] }) => exports),
})
export class EvalModule extends ConfigurableModuleClass implements OnApplicationShutdown {
  constructor(private readonly database: Database) {
    super();
  }

  onApplicationShutdown(): Promise<void> {
    return this.database.close();
  }
}
