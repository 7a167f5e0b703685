import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import {
  EtterprovError,
  type Expected,
  isRefusal,
  type JsonObject,
  Name,
  parseField,
  Permission,
  type WrittenCase,
} from '#contracts';
import { analyseCases, readDefaults } from '#formats';
import { Configuration, discoverByName } from '../setup/index.ts';
import { SOURCE_CODE } from './import-changes.ts';
import { Imports } from './imports.ts';

/** Marks a provider, in any module of the host, as a `TestSetDefinition`. */
export const RegisterTestSet = DiscoveryService.createDecorator<void>();

/** A test set that lives in the host's code. `Setup` is what its service's hooks take. */
export interface TestSetDefinition<Setup = JsonObject> {
  readonly name: string;
  readonly cases: WrittenCase<Setup>[];
  /** Given to every case. */
  readonly defaults?: { expected: Expected };
  /** The tenants that get it. */
  tenants(): string[] | Promise<string[]>;
}

@Injectable()
export class DefinedTestSets implements OnApplicationBootstrap {
  constructor(
    private readonly discovery: DiscoveryService,
    private readonly configuration: Configuration,
    private readonly imports: Imports,
  ) {}

  onApplicationBootstrap(): Promise<void> {
    return this.sync();
  }

  /** Saves a new version of each that has changed. A host calls it again when it has a new tenant. */
  async sync(): Promise<void> {
    for (const definition of discoverByName<TestSetDefinition>(this.discovery, RegisterTestSet).values()) {
      const testSet = parseField('name', Name, definition.name);
      await this.define(testSet, definition).catch((error: unknown) => {
        if (!isRefusal(error)) throw error;
        throw new EtterprovError('invalid-defined-test-set', { testSet }, error.reasons);
      });
    }
  }

  private async define(testSet: string, definition: TestSetDefinition): Promise<void> {
    const { limits } = this.configuration.settings;
    const defaults = readDefaults(definition.defaults, limits);
    if (!defaults.ok) throw new EtterprovError('invalid-test-set', {}, defaults.reasons);
    const analysis = await analyseCases(definition.cases, limits, defaults.value);
    analysis.accepted();
    for (const tenant of await definition.tenants())
      await this.imports.define({ tenant, actor: SOURCE_CODE, permissions: Permission.options }, testSet, analysis);
  }
}
