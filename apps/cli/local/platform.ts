import { NestFactory } from '@nestjs/core';
import type { Settings } from '#contracts';
import type { DatabaseLocation } from '#database';
import {
  AuditLog,
  Comparisons,
  Diagnostics,
  Estimates,
  Gates,
  KeptBaselines,
  Parities,
  Rubrics,
  Runs,
  Services,
  TestSets,
} from '#platform';
import { createApplication } from '#server';

const SERVICES = {
  services: Services,
  testSets: TestSets,
  rubrics: Rubrics,
  runs: Runs,
  estimates: Estimates,
  auditLog: AuditLog,
  diagnostics: Diagnostics,
  parities: Parities,
  comparisons: Comparisons,
  gates: Gates,
  baselines: KeptBaselines,
};

export type PlatformServices = { [Name in keyof typeof SERVICES]: InstanceType<(typeof SERVICES)[Name]> };

/**
 * Opens the module in this process, with no server. `prepare` runs before the worker takes up any unfinished run,
 * since Nest ends every `onModuleInit` before the first `onApplicationBootstrap`.
 */
export async function openPlatform<Prepared>(
  options: Settings & { database: DatabaseLocation; queue?: string },
  prepare: (services: PlatformServices) => Promise<Prepared>,
): Promise<{ prepared: Prepared; close(): Promise<void> }> {
  let preparing!: Promise<Prepared>;
  const preparation = {
    provide: 'preparation',
    inject: Object.values(SERVICES),
    useFactory: (...instances: unknown[]) => {
      const services = Object.fromEntries(Object.keys(SERVICES).map((name, index) => [name, instances[index]]));
      // A hook that throws would leave no context to close.
      return { onModuleInit: () => (preparing = prepare(services as PlatformServices)).catch(() => {}) };
    },
  };
  const context = await createApplication(
    { ...options, routes: false, schedules: false, resolveAccess: () => undefined },
    { providers: [preparation] },
    (root, options) => NestFactory.createApplicationContext(root, options),
  );
  try {
    return { prepared: await preparing, close: () => context.close() };
  } catch (error) {
    await context.close();
    throw error;
  }
}
