import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type INestApplication, type ModuleMetadata, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NewRun } from '#contracts';
import {
  type Caller,
  EvalModule,
  type EvalOptions,
  Permission,
  Runs,
  type RunView,
  Services,
  TestSets,
} from '#platform';

const TENANT = 'agency';

export interface TestHostOptions extends Partial<EvalOptions> {
  /** None by default. */
  prefix?: string;
  /** The host's own modules, with their kinds of service and evaluators. */
  imports?: ModuleMetadata['imports'];
}

/**
 * A Nest application with the module in it, for tests only: it believes the path's tenant, and gives the permissions
 * that the `x-permissions` header lists, or all. Its database is a temporary one unless another is given.
 */
export class TestHost {
  readonly caller: Caller = { tenant: TENANT, actor: 'tester', permissions: Permission.options };

  private constructor(
    readonly app: INestApplication,
    private readonly folder: string,
  ) {}

  static async start({ imports = [], ...options }: TestHostOptions = {}): Promise<TestHost> {
    const folder = mkdtempSync(join(tmpdir(), 'etterprov-'));
    const evalModule = EvalModule.forRoot({
      prefix: '',
      isGlobal: true,
      database: { folder },
      resolveAccess: ({ headers }, tenant = TENANT) => {
        const listed = headers['x-permissions']?.toString().split(',');
        return {
          tenant,
          actor: 'tester',
          permissions: Permission.options.filter((each) => listed?.includes(each) ?? true),
        };
      },
      worker: { handoverSeconds: 8 },
      ...options,
    });
    const root = { module: class TestHostModule {}, imports: [evalModule, ...imports] };
    const app = await NestFactory.create(root, { logger: ['error'], abortOnError: false, forceCloseConnections: true });
    const host = new TestHost(app, folder);
    await app.listen(0, '127.0.0.1').catch(async (error: unknown) => {
      await host.close();
      throw error;
    });
    return host;
  }

  get<Provider>(provider: Type<Provider>): Provider {
    return this.app.get(provider);
  }

  /** Saves the spec and the cases under one name, runs them, and waits for the end. */
  async run(
    name: string,
    spec: Record<string, unknown>,
    cases: unknown[],
    settings: Omit<NewRun, 'testSet'> = {},
  ): Promise<RunView> {
    await this.get(Services).saveDraft(this.caller, name, { spec });
    await this.get(TestSets).save(this.caller, name, cases);
    const { id } = await this.get(Runs).start(this.caller, name, { ...settings, testSet: name });
    return this.get(Runs).wait(this.caller, id);
  }

  async close(): Promise<void> {
    await this.app.close();
    rmSync(this.folder, { recursive: true });
  }
}
