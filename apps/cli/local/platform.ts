import { NestFactory } from '@nestjs/core';
import type { Settings } from '#contracts';
import type { DatabaseLocation } from '#database';
import { AuditLog, Diagnostics, Estimates, Parities, Rubrics, Runs, Services, TestSets } from '#platform';
import { createApplication } from '#server';

export interface PlatformServices {
  services: Services;
  testSets: TestSets;
  rubrics: Rubrics;
  runs: Runs;
  estimates: Estimates;
  auditLog: AuditLog;
  diagnostics: Diagnostics;
  parities: Parities;
}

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
    inject: [Services, TestSets, Rubrics, Runs, Estimates, AuditLog, Diagnostics, Parities],
    useFactory: (
      services: Services,
      testSets: TestSets,
      rubrics: Rubrics,
      runs: Runs,
      estimates: Estimates,
      auditLog: AuditLog,
      diagnostics: Diagnostics,
      parities: Parities,
    ) => ({
      // A hook that throws would leave no context to close.
      onModuleInit: () =>
        (preparing = prepare({ services, testSets, rubrics, runs, estimates, auditLog, diagnostics, parities })).catch(
          () => {},
        ),
    }),
  };
  const context = await createApplication(
    { ...options, resolveAccess: () => undefined },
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
