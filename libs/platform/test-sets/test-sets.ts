import { Injectable } from '@nestjs/common';
import { IsNull, LessThan } from 'typeorm';
import {
  CaseEdits,
  EtterprovError,
  type Expected,
  HoldoutRequest,
  type ImportOptions,
  type ImportPreview,
  type Listing,
  Name,
  NameQuery,
  NewDefaults,
  NumberQuery,
  type Page,
  parse,
  parseField,
  PreviewQuery,
  type TestSetVersionView,
  type TestSetView,
  type UploadedVersion,
  UploadQuery,
} from '#contracts';
import { Database } from '#database';
import { analyseCases, analyseTestSet, type Analysis, readDefaults } from '#formats';
import { type Caller, demand, reasonFor } from '../access/index.ts';
import { refuseIfMovedOn, toPage } from '../http/index.ts';
import { LISTED_WHEN } from '../services/index.ts';
import { Configuration } from '../setup/index.ts';
import { defaultsOf, replaceDefaults } from './defaults.ts';
import { editChanges } from './editing.ts';
import { TestSetVersionRow } from './entities.ts';
import { withShareSetAside } from './holdout.ts';
import { HostEvaluators } from './host-evaluators.ts';
import { Imports, type Saving } from './imports.ts';
import { previewView } from './preview-view.ts';
import { findVersion } from './queries.ts';
import { versionView } from './version-view.ts';
import { VersionWriter } from './version-writer.ts';

@Injectable()
export class TestSets {
  constructor(
    private readonly database: Database,
    private readonly writer: VersionWriter,
    private readonly imports: Imports,
    private readonly evaluators: HostEvaluators,
    private readonly configuration: Configuration,
  ) {}

  /** Makes a new version, unless the file holds what the latest one does. */
  async upload(
    caller: Caller,
    testSet: string,
    { bytes, ...query }: UploadQuery & { bytes: Uint8Array },
  ): Promise<UploadedVersion> {
    demandManaging(caller, testSet);
    const { filename, ...options } = parse(UploadQuery, query);
    const analyse = (): Promise<Analysis> => this.analyse(caller, testSet, bytes, filename, options);
    const { version, warnings } = await this.imports.save(caller, testSet, analyse, options);
    return { ...versionView(version), warnings: warnings.map((warning) => reasonFor(caller, warning)) };
  }

  /** What `upload` would make of a file with the same options. It saves nothing, and refuses only what is past a limit. */
  async preview(
    caller: Caller,
    testSet: string,
    { bytes, ...query }: PreviewQuery & { bytes: Uint8Array },
  ): Promise<ImportPreview> {
    demandManaging(caller, testSet);
    const { filename, ...options } = parse(PreviewQuery, query);
    const analysis = await this.analyse(caller, testSet, bytes, filename, options);
    const changes = analysis.problems.total > 0 ? null : await this.imports.preview(caller, testSet, analysis);
    return previewView(caller, analysis, changes);
  }

  /** As `upload`, for cases that are written as in a file. */
  async save(caller: Caller, testSet: string, written: unknown[], options: Saving = {}): Promise<TestSetVersionView> {
    demandManaging(caller, testSet);
    const analyse = (): Promise<Analysis> => this.analyseCases(caller, testSet, written);
    return versionView((await this.imports.save(caller, testSet, analyse, options)).version);
  }

  /** Makes a new version from the latest, with some cases added, replaced or removed. */
  async edit(caller: Caller, testSet: string, request: CaseEdits): Promise<TestSetVersionView> {
    demandManaging(caller, testSet);
    const { basedOn, put: written, remove, renamed } = parse(CaseEdits, request);
    const analysis = written.length > 0 ? await this.analyseCases(caller, testSet, written) : undefined;
    analysis?.accepted();
    const saved = await this.writer.write(caller, testSet, (latest) => {
      if (basedOn === 0) refuseIfMovedOn(testSet, basedOn, latest.version?.version);
      return editChanges(caller, latest, { basedOn, put: analysis?.rows() ?? [], remove, renamed });
    });
    return versionView(saved);
  }

  /** Makes a new version from the latest, in which about a share of the cases is holdout. */
  async setAside(caller: Caller, testSet: string, request: HoldoutRequest): Promise<TestSetVersionView> {
    demandManaging(caller, testSet);
    const { share, basedOn } = parse(HoldoutRequest, request);
    await this.database.inTenant(caller.tenant, (transaction) => findVersion(transaction, testSet));
    const saved = await this.writer.write(caller, testSet, async (latest) => {
      refuseIfMovedOn(testSet, basedOn, latest.version?.version);
      const current = await latest.all();
      const cases = await withShareSetAside(
        current.map(({ testCase }) => testCase),
        share,
      );
      const changes = current.map((before, index) => ({ identity: before.identity, before, after: cases[index] }));
      return { changes, isWhole: true };
    });
    return versionView(saved);
  }

  /** Makes a new version from the latest, in which every case has these expectations in place of the earlier defaults. */
  async setDefaults(caller: Caller, testSet: string, request: NewDefaults): Promise<TestSetVersionView> {
    demandManaging(caller, testSet);
    const { expected, basedOn } = parse(NewDefaults, request);
    const read = readDefaults({ expected }, this.configuration.settings.limits);
    if (!read.ok) throw new EtterprovError('invalid-test-set', {}, read.reasons);
    await this.database.inTenant(caller.tenant, (transaction) => findVersion(transaction, testSet));
    const saved = await this.writer.write(caller, testSet, async (latest) => {
      refuseIfMovedOn(testSet, basedOn, latest.version?.version);
      const changes = (await latest.all()).map((before) => ({
        identity: before.identity,
        before,
        after: before.testCase,
      }));
      await replaceDefaults(changes, latest.defaults, read.value);
      return { changes, isWhole: true, defaults: read.value };
    });
    return versionView(saved);
  }

  /** The latest version of each. */
  async list(caller: Caller, query: NameQuery = {}): Promise<Page<TestSetView>> {
    demand(caller, 'view');
    const { limit, cursor = '', archived } = parse(NameQuery, query);
    const rows = await this.database.inTenant(caller.tenant, (transaction) =>
      transaction.rows<Omit<TestSetVersionRow, 'id' | 'digest'> & { listing: Listing }>(
        `SELECT latest.*, json_build_object('title', title, 'description', description, 'archived', archived) AS listing
         FROM test_sets, LATERAL (
           SELECT test_set AS "testSet", version, branch, cases, groups, holdout_cases AS "holdoutCases",
             created_by AS "createdBy", created_at AS "createdAt"
           FROM test_set_versions WHERE test_set = name AND branch IS NULL ORDER BY version DESC LIMIT 1) AS latest
         WHERE name > $1 AND ${LISTED_WHEN[archived]} ORDER BY name LIMIT $2`,
        [cursor, limit + 1],
      ),
    );
    return toPage(rows, limit, 'testSet', (row) => ({ ...versionView(row), ...row.listing }));
  }

  /** Newest first. */
  async versions(caller: Caller, testSet: string, query: NumberQuery = {}): Promise<Page<TestSetVersionView>> {
    demand(caller, 'view');
    const { limit, cursor } = parse(NumberQuery, query);
    const rows = await this.database.inTenant(caller.tenant, async (transaction) => {
      const latest = await findVersion(transaction, testSet);
      return transaction.table(TestSetVersionRow).find({
        where: { testSet, branch: IsNull(), version: LessThan(Number(cursor ?? latest.version + 1)) },
        order: { version: 'DESC' },
        take: limit + 1,
      });
    });
    return toPage(rows, limit, 'version', versionView);
  }

  private async analyse(
    caller: Caller,
    testSet: string,
    bytes: Uint8Array,
    filename: string,
    options: ImportOptions,
  ): Promise<Analysis> {
    const { limits } = this.configuration.settings;
    return analyseTestSet(
      bytes,
      filename,
      limits,
      options,
      this.evaluators.hostNames(),
      await this.defaultsOf(caller, testSet),
    );
  }

  private async analyseCases(caller: Caller, testSet: string, written: unknown[]): Promise<Analysis> {
    return analyseCases(written, this.configuration.settings.limits, await this.defaultsOf(caller, testSet));
  }

  private defaultsOf({ tenant }: Caller, testSet: string): Promise<Expected> {
    return this.database.inTenant(tenant, (transaction) => defaultsOf(transaction, testSet));
  }
}

function demandManaging(caller: Caller, testSet: string): void {
  demand(caller, 'manage');
  parseField('testSet', Name, testSet);
}
