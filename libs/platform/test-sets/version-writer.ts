import { createHash, randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { enforceLimit, EtterprovError } from '#contracts';
import { Database, type Transaction } from '#database';
import type { Caller } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { refuseIfArchived } from '../services/index.ts';
import { Configuration } from '../setup/index.ts';
import { saveList } from './case-lists.ts';
import type { Revision } from './changes.ts';
import { saveDefaults } from './defaults.ts';
import { TestSetVersionRow } from './entities.ts';
import { caseGroups, regroup, saveGroups } from './groups.ts';
import { erasedCases, LatestCases } from './latest-cases.ts';
import { unlock } from './locks.ts';
import { digestOfPlan, holdoutAfter, listAfter, losesCases, newWordings } from './next-version.ts';
import { findVersion, latestVersion } from './queries.ts';
import { discardCases, type NewWording, UnsavedCases } from './unsaved-cases.ts';
import { VersionGuard } from './version-guard.ts';

type Revise = (latest: LatestCases) => Promise<Revision>;

/** Makes a version from the latest one. It stores only the cases that differ. */
@Injectable()
export class VersionWriter {
  private readonly definedInCode = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly configuration: Configuration,
    private readonly guard: VersionGuard,
  ) {}

  async write(caller: Caller, testSet: string, revise: Revise): Promise<TestSetVersionRow> {
    await this.refuseIfClosed(caller, testSet);
    return this.save(caller, testSet, revise);
  }

  /**
   * Nobody else can change it afterwards, since the next start would undo their work. It follows the code also while it
   * is archived, since a refusal would keep the host from starting.
   */
  async define(caller: Caller, testSet: string, revise: Revise): Promise<void> {
    this.definedInCode.add(`${testSet} ${caller.tenant}`);
    await this.save(caller, testSet, revise);
  }

  isDefinedInCode({ tenant }: Caller, testSet: string): boolean {
    return this.definedInCode.has(`${testSet} ${tenant}`);
  }

  /** Throws what `write` would, but for a lack of `manage-gates`, which it tells. */
  async needsManageGates(caller: Caller, latest: LatestCases, revision: Revision): Promise<boolean> {
    const { testSet, inTenant } = latest;
    await this.refuseIfClosed(caller, testSet);
    enforceLimit(this.configuration.settings.limits, 'cases', listAfter(latest, revision, () => 0).length);
    const mayLose = await inTenant((transaction) => this.guard.mayLoseCases(transaction, caller, testSet));
    return !mayLose && losesCases(latest, revision.changes);
  }

  async refuseIfClosed(caller: Caller, testSet: string): Promise<void> {
    if (this.isDefinedInCode(caller, testSet)) throw new EtterprovError('defined-in-code', { testSet });
    await this.database.inTenant(caller.tenant, (transaction) => refuseIfArchived(transaction, { testSet }));
  }

  private async save(caller: Caller, testSet: string, revise: Revise): Promise<TestSetVersionRow> {
    const inTenant = this.database.forTenant(caller.tenant);
    await inTenant((transaction) => lockTestSet(transaction, testSet));
    for (;;) {
      const latest = await LatestCases.read(inTenant, testSet);
      const versionId = randomUUID();
      try {
        // Where someone saved a version or erased a case meanwhile, this one is made again on top of that.
        const saved = await this.saveOn(caller, latest, await revise(latest), versionId);
        if (saved) return saved;
      } finally {
        await discardCases(inTenant, 'version_id = $1', [versionId]);
      }
    }
  }

  private async saveOn(
    caller: Caller,
    latest: LatestCases,
    revision: Revision,
    id: string,
  ): Promise<TestSetVersionRow | undefined> {
    const { testSet, inTenant, version: earlier } = latest;
    const wordings = await newWordings(revision.changes);
    const planned = listAfter(latest, revision, (change) => (wordings.has(change) ? 0 : change.before?.number));
    if (planned.length === 0) throw new EtterprovError('invalid-test-set', {}, [{ code: 'files.no-cases' }]);
    enforceLimit(this.configuration.settings.limits, 'cases', planned.length);
    const { defaults = latest.defaults, branch } = revision;
    const hasSameCases = earlier?.cases === planned.length && planned.every((number, at) => number === latest.list[at]);
    const head = branch ? await inTenant((transaction) => latestVersion(transaction, testSet, branch)) : earlier;
    if (hasSameCases && !head?.branch && (branch || isDeepStrictEqual(defaults, latest.defaults))) return earlier;
    // A branch's version is made from the main line's, so only a digest shows that the branch already has it.
    const ofBranch = branch && (await digestOfPlan(latest, planned, wordings));
    if (head && head.digest === ofBranch) return head;
    const loses = !branch && earlier !== null && (await losesCases(latest, revision.changes));

    const hash = createHash('sha256').update(latest.digestOf(earlier?.digest ?? ''));
    const unsaved = new UnsavedCases(latest, id, caller.actor, branch);
    await unsaved.write([...wordings] as NewWording[], (text) => hash.update(text));
    await this.database.analyseAfter(wordings.size, ['cases', 'case_texts', 'locked_questions']);
    const list = listAfter(latest, revision, (change) => (unsaved.written.get(change) ?? change.before)?.number);
    const digest = ofBranch || hash.update(list.join()).digest('hex');
    const earlierGroups = earlier ? await inTenant((transaction) => caseGroups(transaction, earlier.id)) : [];
    const groups = await regroup(inTenant, { list: latest.list, groups: earlierGroups }, list, [
      ...unsaved.written.values(),
    ]);
    const version = {
      id,
      testSet,
      branch: branch ?? null,
      digest,
      cases: list.length,
      groups: groups.reduce((draws, group) => draws - group.length + 1, list.length),
      holdoutCases: holdoutAfter(latest, revision.changes),
      createdBy: caller.actor,
    };

    return inTenant(async (transaction) => {
      await lockTestSet(transaction, testSet);
      if ((await latestVersion(transaction, testSet))?.id !== earlier?.id) return undefined;
      if ((await erasedCases(transaction)).length !== latest.erased.length) return undefined;
      if (loses && !(await this.guard.mayLoseCases(transaction, caller, testSet)))
        throw new EtterprovError('gated-cases');
      if (!(await unsaved.keep(transaction))) return undefined;
      const number = await transaction.value<number>(
        'SELECT coalesce(max(version), 0) + 1 FROM test_set_versions WHERE test_set = $1',
        [testSet],
      );
      await transaction.insert(TestSetVersionRow, { ...version, version: number });
      await saveList(transaction, id, list);
      if (revision.defaults && !branch) await saveDefaults(transaction, testSet, defaults);
      await saveGroups(transaction, id, groups);
      const opened = revision.changes.flatMap(({ identity, opens }) => (opens ? identity : []));
      if (opened.length > 0) await unlock(transaction, id, opened);
      await audit(transaction, caller, {
        action: 'test-set-saved',
        subject: { testSet, version: number },
        details: {
          cases: version.cases,
          holdoutCases: version.holdoutCases,
          digest,
          ...(branch && { branch }),
          ...(opened.length > 0 && { opened: opened.length }),
        },
      });
      return findVersion(transaction, testSet, number);
    });
  }
}

async function lockTestSet(transaction: Transaction, name: string): Promise<void> {
  await transaction.rows(
    'INSERT INTO test_sets (name) VALUES ($1) ON CONFLICT (tenant, name) DO UPDATE SET salt = test_sets.salt',
    [name],
  );
}
