import { Injectable } from '@nestjs/common';
import {
  type Case,
  EtterprovError,
  Id,
  Name,
  parse,
  parseField,
  type Permission,
  ProposalChange,
  type ProposalCounts,
  ProposalDecisions,
  type ProposalList,
  ProposalQuery,
  type ProposalView,
  type ProposedTestSets,
  type SavedProposals,
} from '#contracts';
import { Database, type Transaction } from '#database';
import { analyseCases } from '#formats';
import { type Caller, demand } from '../access/index.ts';
import { audit, auditHoldoutRead, auditLiveRead } from '../audit/index.ts';
import { toPage } from '../http/index.ts';
import { Configuration } from '../setup/index.ts';
import {
  addChanges,
  questionOf,
  tenantSalt,
  versionView,
  VersionWriter,
  withOriginalsOfToday,
} from '../test-sets/index.ts';
import { COLUMNS, countProposals, COUNTS, type ProposalRow, proposalView, shown } from './queries.ts';

/** The cases that wait for a person. Each decision is stored at once, and `save` makes one version of them all. */
@Injectable()
export class Proposals {
  constructor(
    private readonly database: Database,
    private readonly writer: VersionWriter,
    private readonly configuration: Configuration,
  ) {}

  async testSets(caller: Caller): Promise<ProposedTestSets> {
    demand(caller, 'view');
    const rows = await this.database.inTenant(caller.tenant, (transaction) =>
      transaction.rows<{ testSet: string } & ProposalCounts>(
        `SELECT test_set AS "testSet", ${COUNTS} FROM proposals WHERE ${shown(caller)} GROUP BY 1 ORDER BY 1`,
      ),
    );
    return { items: rows.map(({ testSet, ...counts }) => ({ testSet, counts })) };
  }

  /** Oldest first. */
  async list(caller: Caller, testSet: string, query: ProposalQuery = {}): Promise<ProposalList> {
    demandFor(caller, testSet, 'view');
    const { limit, cursor = 0, decision } = parse(ProposalQuery, query);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const rows = await transaction.rows<ProposalRow>(
        `SELECT ${COLUMNS} FROM proposals
         WHERE test_set = $1 AND seq > $2 AND decision = coalesce($3, decision) AND ${shown(caller)} ORDER BY seq LIMIT $4`,
        [testSet, cursor, decision, limit + 1],
      );
      const counts = await countProposals(transaction, caller, testSet);
      await auditReads(transaction, caller, testSet, rows);
      return { counts, ...toPage(rows, limit, 'seq', proposalView) };
    });
  }

  async change(caller: Caller, testSet: string, id: string, request: ProposalChange): Promise<ProposalView> {
    demandFor(caller, testSet, 'manage', 'view');
    const { decision, case: written, basedOn } = parse(ProposalChange, request);
    const [edited] = written ? (await analyseCases([written], this.configuration.settings.limits)).accepted() : [];
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const [row] = await holdProposals(transaction, caller, testSet, [id]);
      if (!row || (basedOn ?? row.revision) !== row.revision) throw new EtterprovError('edited-meanwhile');
      if (decision === 'accepted' && row.needsEdit && !edited) throw new EtterprovError('proposal-needs-edit');
      if (edited) await saveEdit(transaction, row, edited);
      const changed = await transaction.one<ProposalRow>(
        `UPDATE proposals SET decision = $2 WHERE id = $1 RETURNING ${COLUMNS}`,
        [id, decision],
      );
      await auditReads(transaction, caller, testSet, [row]);
      return proposalView(changed);
    });
  }

  async decide(caller: Caller, testSet: string, request: ProposalDecisions): Promise<ProposalCounts> {
    demandFor(caller, testSet, 'manage');
    const { decision, proposals } = parse(ProposalDecisions, request);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const ids = proposals === 'waiting' ? null : proposals;
      const named = await holdProposals(transaction, caller, testSet, ids ?? []);
      if (decision === 'accepted' && named.some(({ needsEdit }) => needsEdit))
        throw new EtterprovError('proposal-needs-edit');
      await transaction.rows(
        `UPDATE proposals SET decision = $2 WHERE test_set = $1 AND ${shown(caller)}
         AND coalesce(id = ANY($3), decision = 'waiting') AND NOT (needs_edit AND $2 = 'accepted')`,
        [testSet, decision, ids],
      );
      return countProposals(transaction, caller, testSet);
    });
  }

  /** It builds on whatever version is the latest, and replaces no case. Safe to repeat, also after a crash. */
  async save(caller: Caller, testSet: string): Promise<SavedProposals> {
    demandFor(caller, testSet, 'manage');
    const inTenant = this.database.forTenant(caller.tenant);
    const readAccepted = (): Promise<ProposalRow[]> =>
      inTenant((transaction) =>
        transaction.rows<ProposalRow>(
          `SELECT ${COLUMNS} FROM proposals WHERE test_set = $1 AND decision = 'accepted' AND ${shown(caller)} ORDER BY seq`,
          [testSet],
        ),
      );
    let accepted = await readAccepted();
    const saved =
      accepted.length === 0
        ? undefined
        : await this.writer.write(caller, testSet, async (latest) => {
            // The version is made again if a case was locked or erased meanwhile, and that reaches proposals too.
            accepted = await readAccepted();
            const bodies = accepted.map(({ body, isOpen }): ProposalRow['body'] =>
              isOpen ? body : { ...body, case: { ...body.case, split: 'holdout' } },
            );
            return addChanges(caller, latest, await withOriginalsOfToday(latest, bodies));
          });

    return inTenant(async (transaction) => {
      await transaction.rows(
        'DELETE FROM proposals WHERE (id, revision) IN (SELECT * FROM unnest($1::uuid[], $2::int[]))',
        [accepted.map(({ id }) => id), accepted.map(({ revision }) => revision)],
      );
      const rejected = await transaction.rows(
        `DELETE FROM proposals WHERE test_set = $1 AND decision = 'rejected' AND ${shown(caller)} RETURNING id`,
        [testSet],
      );
      const details = { accepted: accepted.length, rejected: rejected.length };
      if (saved || rejected.length > 0)
        await audit(transaction, caller, {
          action: 'proposals-decided',
          subject: { testSet, version: saved?.version },
          details,
        });
      return { ...details, version: saved ? versionView(saved) : null };
    });
  }
}

export function demandFor(caller: Caller, testSet: string, ...permissions: Permission[]): void {
  for (const permission of permissions) demand(caller, permission);
  parseField('testSet', Name, testSet);
}

async function auditReads(
  transaction: Transaction,
  caller: Caller,
  testSet: string,
  rows: ProposalRow[],
): Promise<void> {
  if (rows.some(({ isOpen }) => !isOpen)) await auditHoldoutRead(transaction, caller, { testSet });
  for (const service of new Set(rows.flatMap(({ body }) => body.liveAnswer?.service ?? [])))
    await auditLiveRead(transaction, caller, { service });
}

/** Locks them all, or refuses. */
async function holdProposals(
  transaction: Transaction,
  caller: Caller,
  testSet: string,
  ids: string[],
): Promise<ProposalRow[]> {
  const rows = await transaction.rows<ProposalRow>(
    `SELECT ${COLUMNS} FROM proposals WHERE id = ANY($1) AND test_set = $2 AND ${shown(caller)} ORDER BY seq FOR UPDATE`,
    [ids.filter((id) => Id.safeParse(id).success), testSet],
  );
  if (rows.length < new Set(ids).size) throw new EtterprovError('proposal-not-found');
  return rows;
}

/** An edit changes neither the origin nor a lock. */
async function saveEdit(transaction: Transaction, { id, body }: ProposalRow, edited: Case): Promise<void> {
  const split = body.case.split === 'holdout' ? 'holdout' : edited.split;
  await transaction.rows(
    `UPDATE proposals SET body = $2, question = $3, split = $4, needs_edit = false, revision = revision + 1 WHERE id = $1`,
    [
      id,
      { ...body, case: { ...edited, split, origin: body.case.origin } },
      questionOf(await tenantSalt(transaction), edited),
      split,
    ],
  );
}
