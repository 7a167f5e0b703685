import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import {
  type Case,
  ComparisonExportQuery,
  EtterprovError,
  isFinal,
  parse,
  RunExportQuery,
  type RunView,
  TemplateQuery,
  TestSetExportQuery,
} from '#contracts';
import { Database } from '#database';
import { comparisonFile, type ExportedFile, itemsOf, runFile, templateFile, testSetFile } from '#formats';
import type { Language } from '#i18n';
import { classIn } from '#rules';
import { type Caller, demand } from '../access/index.ts';
import { audit, type AuditEvent } from '../audit/index.ts';
import { Comparisons } from '../comparisons/index.ts';
import { Runs } from '../runs/index.ts';
import { Browsing } from '../test-sets/index.ts';

/** A page of large texts ends before this. Each has a transaction of its own, so a slow reader holds no connection. */
const PAGE_SIZE = 1000;

/** It reads through the services that the API does, so a file shows no more than they do. */
@Injectable()
export class Exports {
  constructor(
    private readonly database: Database,
    private readonly browsing: Browsing,
    private readonly runs: Runs,
    private readonly comparisons: Comparisons,
  ) {}

  /** `version` is a number, or `latest`. */
  async testSet(
    asker: Caller,
    testSet: string,
    version: number | string,
    query: TestSetExportQuery = {},
  ): Promise<ExportedFile> {
    const { caller, choice } = admit(asker, TestSetExportQuery, query);
    const found = await this.browsing.details(caller, testSet, version);
    const cases = (): AsyncIterable<Case> =>
      itemsOf((cursor) => this.browsing.cases(caller, testSet, found.version, { limit: PAGE_SIZE, cursor }));
    const subject = { testSet, version: found.version };
    return this.audited(
      caller,
      choice,
      { action: 'test-set-exported', subject },
      await testSetFile(found, cases, choice),
    );
  }

  /** Of a run that has ended, since one that goes on would give a file with gaps. */
  async run(asker: Caller, id: string, query: RunExportQuery = {}): Promise<ExportedFile> {
    const { caller, choice } = admit(asker, RunExportQuery, query);
    const run = await this.runs.get(caller, id);
    if (!isFinal(run.state)) throw new EtterprovError('run-not-final');
    // A run that was stopped early has scores, but no metrics.
    const planned = await this.browsing.details(caller, run.testSet, run.provenance.testSetVersion);
    const metrics = new Set([...Object.keys(run.metrics), ...planned.metrics.map(({ value }) => value)]);
    metrics.delete('pass');
    const attempts = this.runs.allAttempts(caller, id);
    const file = await runFile(
      run,
      [...metrics].filter((metric) => !classIn(metric)),
      attempts,
      choice,
    );
    return this.audited(caller, choice, { action: 'run-exported', subject: subjectOf(run) }, file);
  }

  async comparison(asker: Caller, id: string, query: ComparisonExportQuery = {}): Promise<ExportedFile> {
    const { caller, choice } = admit(asker, ComparisonExportQuery, query);
    const { cases, ...summary } = await this.comparisons.compareAll(caller, id, { baseline: choice.baseline });
    const runs = {
      baseline: await this.runs.get(caller, summary.baseline.run),
      candidate: await this.runs.get(caller, id),
    };
    const file = await comparisonFile(runs, summary, cases, choice);
    const subject = { ...subjectOf(runs.candidate), baseline: runs.baseline.id };
    return this.audited(caller, choice, { action: 'comparison-exported', subject }, file);
  }

  async template(asker: Caller, query: TemplateQuery = {}): Promise<ExportedFile> {
    return templateFile(admit(asker, TemplateQuery, query).choice.language);
  }

  /** No byte of the file leaves before its entry is committed. */
  private async audited(
    caller: Caller,
    { format }: { format: string },
    event: AuditEvent,
    file: ExportedFile,
  ): Promise<ExportedFile> {
    await this.database.inTenant(caller.tenant, (transaction) =>
      audit(transaction, caller, { ...event, details: { format } }),
    );
    return file;
  }
}

function subjectOf({ id, service, testSet }: RunView): AuditEvent['subject'] {
  return { service, testSet, run: id };
}

/** The language that a query names is also that of the reasons, which the other services put into words. */
function admit<Query extends { language?: Language }>(
  asker: Caller,
  schema: z.ZodType<Query>,
  query: unknown,
): { caller: Caller; choice: Query & { language: Language } } {
  demand(asker, 'view');
  const choice = parse(schema, query);
  const language = choice.language ?? asker.language ?? 'en';
  return { caller: { ...asker, language }, choice: { ...choice, language } };
}
