import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { EtterprovError, type JsonObject, Name, parseField, Permission, type WrittenCase } from '#contracts';
import { readCases } from '#formats';
import { Configuration, discoverByName } from '../setup/index.ts';
import { VersionWriter } from './version-writer.ts';

/** Marks a provider, in any module of the host, as a `TestSetDefinition`. */
export const RegisterTestSet = DiscoveryService.createDecorator<void>();

/** A test set that lives in the host's code. `Setup` is what its service's hooks take. */
export interface TestSetDefinition<Setup = JsonObject> {
  readonly name: string;
  readonly cases: WrittenCase<Setup>[];
  /** The tenants that get it. */
  tenants(): string[] | Promise<string[]>;
}

const AUTHOR = 'source-code';

@Injectable()
export class DefinedTestSets implements OnApplicationBootstrap {
  constructor(
    private readonly discovery: DiscoveryService,
    private readonly configuration: Configuration,
    private readonly writer: VersionWriter,
  ) {}

  onApplicationBootstrap(): Promise<void> {
    return this.sync();
  }

  /** Saves a new version of each that has changed. A host calls it again when it has a new tenant. */
  async sync(): Promise<void> {
    for (const definition of discoverByName<TestSetDefinition>(this.discovery, RegisterTestSet).values()) {
      const testSet = parseField('name', Name, definition.name);
      const cases = await readCases(definition.cases, this.configuration.settings.limits).catch((error: unknown) => {
        if (!(error instanceof EtterprovError)) throw error;
        throw new EtterprovError('invalid-defined-test-set', { testSet }, error.reasons);
      });
      for (const tenant of await definition.tenants())
        await this.writer.define({ tenant, actor: AUTHOR, permissions: Permission.options }, testSet, cases);
    }
  }
}
