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
import { firstRows, PAGE_BYTES, whileRead } from '../setup/index.ts';
import { casesIn, numbersAt, positionsBetween } from './case-lists.ts';
import { defaultsOf } from './defaults.ts';
import { type Difference, differences } from './differences.ts';
import type { TestSetVersionRow } from './entities.ts';
import { caseText } from './fragments.ts';
import { auditCasesShown } from './holdout-reads.ts';
import { casesAt, findVersion, previousVersion } from './queries.ts';
import { versionView } from './version-view.ts';
import { VersionWriter } from './version-writer.ts';
import { positionsKnownAs, shownTo } from './visibility.ts';

/** A number, or `latest`. */
export type VersionName = number | string;

/** So that a search of a large version stalls nobody. */
const CASES_A_TRANSACTION = 2000;

/** Reads what a version holds. Without `view-holdout`, its holdout cases are in no list, count or diff. */
@Injectable()
export class Browsing {
  constructor(
    private readonly database: Database,
    private readonly writer: VersionWriter,
  ) {}

  async details(caller: Caller, testSet: string, version: VersionName): Promise<TestSetDetails> {
    const row = await this.find(caller, testSet, version);
    const facet = (values: string): string =>
      `(SELECT coalesce(json_agg(facet), '[]') FROM (
         SELECT value, sum(cases) AS cases FROM kinds, unnest(${values}) AS value
         WHERE value IS NOT NULL AND shown GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 200) AS facet)`;
    const counted = await this.database.inTenant(caller.tenant, (transaction) =>
      transaction.one<Pick<TestSetDetails, 'erasedCases' | 'tags' | 'languages' | 'metrics'>>(
        `WITH kinds AS (
           SELECT tags, language, metrics, erased, ${shownTo(caller)} AS shown, count(*) AS cases
           FROM ${casesIn('$1')} GROUP BY 1, 2, 3, 4, 5)
         SELECT (SELECT coalesce(sum(cases), 0)::int FROM kinds WHERE erased) AS "erasedCases",
           ${facet('tags')} AS tags, ${facet('ARRAY[language]')} AS languages, ${facet('metrics')} AS metrics`,
        [row.id],
      ),
    );
    // Only today's are kept. An earlier version's cases hold those that they were given.
    const expected = await this.database.inTenant(caller.tenant, async (transaction) =>
      (await findVersion(transaction, testSet)).id === row.id ? defaultsOf(transaction, testSet) : {},
    );
    return {
      ...versionView(row),
      ...counted,
      previous: await this.previous(caller, row),
      defaults: { expected },
      definedInCode: this.writer.isDefinedInCode(caller, testSet),
    };
  }

  async cases(caller: Caller, testSet: string, version: VersionName, query: CaseQuery = {}): Promise<Page<Case>> {
    const row = await this.find(caller, testSet, version);
    const filter = parse(CaseQuery, query);
    const { limit, cursor = -1 } = filter;
    const positions: number[] = [];
    let [from, step] = [Number(cursor) + 1, limit + 1];
    while (from < row.cases && positions.length <= limit) {
      const among = positionsBetween(from, from + step);
      const { found, cutAfter } = await this.database.inTenant(caller.tenant, (each) =>
        matching(each, caller, row, filter, among),
      );
      positions.push(...found);
      const next = cutAfter === undefined ? from + step : cutAfter + 1;
      [from, step] = [filter.id === undefined ? next : row.cases, CASES_A_TRANSACTION];
    }
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const cases = await casesAt(transaction, row.id, positions.slice(0, limit), shownTo(caller), PAGE_BYTES);
      const page = [...cases.keys()];
      await auditCasesShown(transaction, caller, row.id, page, { testSet, version: row.version });
      return {
        items: [...cases.values()].flatMap((testCase) => testCase ?? []),
        nextCursor: positions.length > page.length ? String(page.at(-1)) : null,
      };
    });
  }

  async changes(caller: Caller, testSet: string, version: VersionName, query: ChangeQuery = {}): Promise<CaseChanges> {
    const row = await this.find(caller, testSet, version);
    const { limit, cursor = 0, from = await this.previous(caller, row) } = parse(ChangeQuery, query);
    const inTenant = this.database.forTenant(caller.tenant);
    const earlier = from > 0 ? await this.find(caller, testSet, from) : undefined;
    const all = await differences(inTenant, earlier?.id, row.id, shownTo(caller));
    const counts = {
      added: all.filter(({ before }) => before === undefined).length,
      changed: all.filter(({ before, after }) => before !== undefined && after !== undefined).length,
      removed: all.filter(({ after }) => after === undefined).length,
    };
    const start = Number(cursor);
    return inTenant(async (transaction) => {
      let page = all.slice(start, start + limit);
      const positionsOn = (side: keyof Difference): number[] => page.flatMap((each) => each[side] ?? []);
      const read = async (
        side: keyof Difference,
        of?: TestSetVersionRow,
      ): Promise<Map<number | undefined, Case | undefined>> => {
        if (!of) return new Map();
        const cases = await casesAt(transaction, of.id, positionsOn(side), shownTo(caller), PAGE_BYTES);
        page = whileRead(page, ({ [side]: position }) => position === undefined || cases.has(position));
        return cases;
      };
      const [befores, afters] = [await read('before', earlier), await read('after', row)];
      for (const [side, of] of [
        ['before', earlier],
        ['after', row],
      ] as const)
        if (of) await auditCasesShown(transaction, caller, of.id, positionsOn(side), { testSet, version: of.version });
      const items = page.flatMap((each) => {
        const [before = null, after = null] = [befores.get(each.before), afters.get(each.after)];
        const id = (after ?? before)?.id;
        return id === undefined ? [] : { id, before, after };
      });
      const end = start + page.length;
      return { counts, items, nextCursor: end < all.length ? String(end) : null };
    });
  }

  private previous({ tenant }: Caller, row: TestSetVersionRow): Promise<number> {
    return this.database.inTenant(tenant, (transaction) => previousVersion(transaction, row));
  }

  private find(caller: Caller, testSet: string, version: VersionName): Promise<TestSetVersionRow> {
    demand(caller, 'view');
    const number = version === 'latest' ? undefined : parseField('version', VersionNumber, version);
    return this.database.inTenant(caller.tenant, (transaction) => findVersion(transaction, testSet, number));
  }
}

/**
 * The positions of the cases that a filter picks. One that is asked for by its id is looked up, wherever it stands.
 * A search reads texts, and stops at `cutAfter` if they are large.
 */
async function matching(
  transaction: Transaction,
  caller: Caller,
  { id: versionId, testSet }: TestSetVersionRow,
  { search, id, split, tag, language }: CaseQuery,
  among: number[],
): Promise<{ found: number[]; cutAfter?: number }> {
  const named =
    id === undefined ? undefined : await positionsKnownAs(transaction, caller, { testSet, versionId }, [id]);
  const positionOf = await numbersAt(transaction, versionId, named ? [...named.values()] : among);
  const picked = await transaction.rows<{ number: number }>(
    `SELECT number::float8 FROM cases WHERE number = ANY($1) AND NOT erased AND ${shownTo(caller)}
       AND ($2::text IS NULL OR split = $2) AND ($3::text IS NULL OR $3 = ANY(tags)) AND ($4::text IS NULL OR language = $4)`,
    [[...positionOf.keys()], split, tag, language],
  );
  const at = ({ number }: { number: number }): number => positionOf.get(number) ?? 0;
  picked.sort((a, b) => at(a) - at(b));
  if (!search) return { found: picked.map(at) };

  const { rows, isCut } = await firstRows<{ number: number; isFound: boolean }>(
    transaction,
    `SELECT number::float8, text ~ $2 AS "isFound", octet_length(text) AS bytes FROM (
       SELECT number, ${caseText()}::text AS text
       FROM unnest($1::bigint[]) WITH ORDINALITY AS cases (number, place) ORDER BY place OFFSET 0) AS texts`,
    [picked.map(({ number }) => number), patternFor(search)],
    'bytes',
    PAGE_BYTES,
  );
  return { found: rows.filter(({ isFound }) => isFound).map(at), cutAfter: isCut ? rows.map(at).at(-1) : undefined };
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
