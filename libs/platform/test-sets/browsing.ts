import { Injectable } from '@nestjs/common';
import {
  type Case,
  type CaseChanges,
  CaseQuery,
  ChangeQuery,
  type Page,
  parse,
  parseField,
  type TestSetDetails,
  VersionNumber,
} from '#contracts';
import { Database, type Transaction } from '#database';
import { type Caller, demand } from '../access/index.ts';
import { toPage } from '../http/index.ts';
import type { TestSetVersionRow } from './entities.ts';
import { auditCasesShown } from './holdout-reads.ts';
import { findVersion } from './queries.ts';
import { versionView } from './version-view.ts';
import { VersionWriter } from './version-writer.ts';
import { shownTo } from './visibility.ts';

/** A number, or `latest`. */
export type VersionName = number | string;

/** Reads what a version holds. Without `view-holdout`, its holdout cases are in no list, count or diff. */
@Injectable()
export class Browsing {
  constructor(
    private readonly database: Database,
    private readonly writer: VersionWriter,
  ) {}

  details(caller: Caller, testSet: string, version: VersionName): Promise<TestSetDetails> {
    return this.read(caller, testSet, version, async (transaction, row, shown) => {
      const facet = (values: string): string =>
        `(SELECT coalesce(json_agg(facet), '[]') FROM (
           SELECT value, sum(cases) AS cases FROM kinds, unnest(${values}) AS value
           WHERE value IS NOT NULL AND shown GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 200) AS facet)`;
      const counted = await transaction.one<Pick<TestSetDetails, 'erasedCases' | 'tags' | 'languages' | 'metrics'>>(
        `WITH kinds AS (
           SELECT tags, language, metrics, erased, ${shown} AS shown, count(*) AS cases
           FROM cases WHERE version_id = $1 GROUP BY 1, 2, 3, 4, 5)
         SELECT (SELECT coalesce(sum(cases), 0)::int FROM kinds WHERE erased) AS "erasedCases",
           ${facet('tags')} AS tags, ${facet('ARRAY[language]')} AS languages, ${facet('metrics')} AS metrics`,
        [row.id],
      );
      return { ...versionView(row), ...counted, definedInCode: this.writer.isDefinedInCode(caller, testSet) };
    });
  }

  cases(caller: Caller, testSet: string, version: VersionName, query: CaseQuery = {}): Promise<Page<Case>> {
    return this.read(caller, testSet, version, async (transaction, row, shown) => {
      const { limit, cursor = -1, search, id, split, tag, language } = parse(CaseQuery, query);
      const rows = await transaction.rows<{ position: number; body: Case }>(
        `SELECT position, body FROM cases JOIN case_texts USING (version_id, position)
         WHERE version_id = $1 AND position > $2 AND ${shown}
           AND ($4::text IS NULL OR id = $4) AND ($5::text IS NULL OR split = $5) AND ($6::text IS NULL OR $6 = ANY(tags))
           AND ($7::text IS NULL OR language = $7) AND ($8::text IS NULL OR body::text ~ $8)
         ORDER BY position LIMIT $3`,
        [row.id, cursor, limit + 1, id, split, tag, language, search && patternFor(search)],
      );
      const positions = rows.slice(0, limit).map(({ position }) => position);
      await auditCasesShown(transaction, caller, row.id, positions, { testSet, version: row.version });
      return toPage(
        rows,
        limit,
        ({ position }) => position,
        ({ body }) => body,
      );
    });
  }

  changes(caller: Caller, testSet: string, version: VersionName, query: ChangeQuery = {}): Promise<CaseChanges> {
    return this.read(caller, testSet, version, async (transaction, row, shown) => {
      const { limit, cursor = 0, from = row.version - 1 } = parse(ChangeQuery, query);
      const earlierId = from > 0 ? (await findVersion(transaction, testSet, from)).id : null;
      const side = (versionId: string): string =>
        `SELECT id, position, body, ${shown} AS shown FROM cases JOIN case_texts USING (version_id, position) WHERE version_id = ${versionId}`;
      const differing = `(${side('$1')}) AS old FULL JOIN (${side('$2')}) AS new USING (id)
        WHERE old.body::text IS DISTINCT FROM new.body::text AND old.shown IS NOT false AND new.shown IS NOT false`;

      const counts = await transaction.one<CaseChanges['counts']>(
        `SELECT (count(*) - count(old.position))::int AS added, (count(*) - count(new.position))::int AS removed,
                count(old.position + new.position)::int AS changed FROM ${differing}`,
        [earlierId, row.id],
      );
      const rows = await transaction.rows<CaseChanges['items'][number] & Record<'old' | 'new', number | null>>(
        `SELECT id, old.body AS before, new.body AS after, old.position AS old, new.position AS new
         FROM ${differing} ORDER BY new.position, old.position LIMIT $3 OFFSET $4`,
        [earlierId, row.id, limit, cursor],
      );
      const at = (side: 'old' | 'new'): number[] => rows.flatMap((each) => each[side] ?? []);
      if (earlierId) await auditCasesShown(transaction, caller, earlierId, at('old'), { testSet, version: from });
      await auditCasesShown(transaction, caller, row.id, at('new'), { testSet, version: row.version });
      const items = rows.map(({ id, before, after }) => ({ id, before, after }));
      const end = Number(cursor) + limit;
      return { counts, items, nextCursor: end < counts.added + counts.changed + counts.removed ? String(end) : null };
    });
  }

  private async read<Result>(
    caller: Caller,
    testSet: string,
    version: VersionName,
    work: (transaction: Transaction, row: TestSetVersionRow, shown: string) => Promise<Result>,
  ): Promise<Result> {
    demand(caller, 'view');
    const number = version === 'latest' ? undefined : parseField('version', VersionNumber, version);
    return this.database.inTenant(caller.tenant, async (transaction) =>
      work(transaction, await findVersion(transaction, testSet, number), await shownTo(transaction, caller, testSet)),
    );
  }
}

/**
 * Finds the text inside a case's JSON, but not in its keys. It spells out both cases of each letter, since a database
 * in the C locale does not know that Å is å.
 */
function patternFor(search: string): string {
  const escaped = (text: string): string => text.replace(/[^\w\u0080-\u{10ffff}]/gu, '\\$&');
  const letters = Array.from(
    JSON.stringify(search.normalize()).slice(1, -1),
    (letter) => `(?:${escaped(letter.toLowerCase())}|${escaped(letter.toUpperCase())})`,
  );
  return `${letters.join('')}(?![a-zA-Z]*":)`;
}
