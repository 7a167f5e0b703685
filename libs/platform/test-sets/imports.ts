import { Injectable } from '@nestjs/common';
import { EtterprovError, type ImportChanges, type UploadQuery } from '#contracts';
import { Database } from '#database';
import type { Analysis } from '#formats';
import type { Message } from '#i18n';
import type { Caller } from '../access/index.ts';
import { auditHoldoutRead } from '../audit/index.ts';
import { refuseIfMovedOn } from '../http/index.ts';
import type { TestSetVersionRow } from './entities.ts';
import { type FileChanges, fileChanges, type SavingOptions } from './file-changes.ts';
import { refuseDroppingOthersWork, summarise } from './import-changes.ts';
import { LatestCases } from './latest-cases.ts';
import { latestVersion } from './queries.ts';
import { VersionWriter } from './version-writer.ts';

export type Saving = SavingOptions & Pick<UploadQuery, 'overwrite' | 'branch'> & { basedOn?: number };

/** Brings cases that were written elsewhere, in a file or in code, into a test set. */
@Injectable()
export class Imports {
  constructor(
    private readonly database: Database,
    private readonly writer: VersionWriter,
  ) {}

  /** It adds to the analysis what only the stored cases can show. */
  async preview(caller: Caller, testSet: string, analysis: Analysis): Promise<ImportChanges> {
    const latest = await LatestCases.read(this.database.forTenant(caller.tenant), testSet);
    const revision = await fileChanges(caller, latest, analysis, analysis.options);
    for (const problem of revision.problems) analysis.problems.add(problem);
    for (const warning of revision.warnings) analysis.warnings.addFirst(warning);

    const { shown, ...summary } = await summarise(caller, revision.changes);
    const basedOn = latest.version?.version ?? 0;
    if (shown.some(({ before }) => before?.isOpen === false))
      await latest.inTenant((transaction) => auditHoldoutRead(transaction, caller, { testSet, version: basedOn }));
    return { basedOn, ...summary, needsManageGates: await this.writer.needsManageGates(caller, latest, revision) };
  }

  async save(
    caller: Caller,
    testSet: string,
    analyse: () => Promise<Analysis>,
    options: Saving,
  ): Promise<{ version: TestSetVersionRow; warnings: Message[] }> {
    const atStart = await this.database.inTenant(caller.tenant, (transaction) => latestVersion(transaction, testSet));
    const { branch } = options;
    if (branch && !atStart) throw new EtterprovError('invalid-request', {}, [{ code: 'branches.new-test-set' }]);
    if (branch && options.openLocked) throw new EtterprovError('invalid-request', {}, [{ code: 'branches.opens' }]);
    const analysis = await analyse();
    analysis.accepted();
    let warnings: Message[] = [];
    const version = await this.writer.write(caller, testSet, async (latest) => {
      refuseIfMovedOn(testSet, options.basedOn, latest.version?.version);
      const revision = accepted(await fileChanges(caller, latest, analysis, options));
      if (options.basedOn === undefined && !options.overwrite && !branch)
        await refuseDroppingOthersWork(caller, revision.changes, latest.version?.id !== atStart?.id);
      warnings = revision.warnings;
      return { ...revision, branch };
    });
    return { version, warnings: [...warnings, ...analysis.warnings.items] };
  }

  /** The source code is the only author of such a set, so what it says of a split is a request. */
  define(caller: Caller, testSet: string, analysis: Analysis): Promise<void> {
    return this.writer.define(caller, testSet, async (latest) =>
      accepted(await fileChanges(caller, latest, analysis, { openLocked: true })),
    );
  }
}

function accepted(revision: FileChanges): FileChanges {
  if (revision.problems.length > 0) throw new EtterprovError('invalid-test-set', {}, revision.problems.slice(0, 100));
  return revision;
}
