import type { KeptText } from '#contracts';
import type { InTenant } from '#database';
import { type Caller, may } from '../access/index.ts';
import { AUDIT_LOG } from '../audit/index.ts';
import { PASSAGE_TEXTS } from '../documents/index.ts';
import { GATES } from '../gates/index.ts';
import { proposalsShownTo } from '../proposals/index.ts';
import { RUBRICS } from '../rubrics/index.ts';
import { RUN_TEXTS, RUNS } from '../runs/index.ts';
import { RELEASES, SERVICES, SPECS } from '../services/index.ts';
import { batchesOf, CASE_TEXTS, classNames, TEST_SETS, wordingsAt } from '../test-sets/index.ts';
import { LIVE_TEXTS } from '../watching/index.ts';
import { type Copy, copiesWith, Places } from './copies.ts';
import type { FoundLiveAnswer } from './live-texts.ts';
import type { FoundMaterial } from './material.ts';
import type { WantedText } from './wanted-text.ts';

/** A page grows while it takes less than this, since a row may hold anything from a word to a megabyte. */
const PAGE_MS = 40;
const [FIRST_PAGE, LARGEST_PAGE] = [16, 1024];

export interface FoundAnswer {
  run: string;
  originId: string;
  versionId: string;
  service: string;
  testSet: string;
  position: number;
  /** Of the case's wording. */
  number: number;
  case: string;
  excerpt: string;
}

/** Texts that erasure leaves: evidence files and the audit chain rest on most, and titles are rewritten by their owners. */
const keptFor = (caller: Caller): Record<KeptText['kind'], string> => ({
  spec: `SELECT service AS name, spec AS body FROM ${SPECS}`,
  gate: `SELECT service AS name, gate AS body FROM ${GATES}`,
  'risk-note': `SELECT service AS name, spec->'riskConfirmation'->'note' AS body FROM ${RELEASES}`,
  reason: `SELECT seq::text AS name, reason AS body FROM ${AUDIT_LOG} WHERE reason IS NOT NULL`,
  'service-listing': `SELECT name, json_build_array(title, description) AS body FROM ${SERVICES}`,
  'test-set-listing': `SELECT name, json_build_array(title, description, defaults) AS body FROM ${TEST_SETS}`,
  rubric: `SELECT name, body FROM ${RUBRICS}`,
  class: `SELECT name, to_json(class) AS body FROM (${classNames(caller)}) AS classes`,
});

/** Looks through all of a tenant's texts that the caller may see, in short transactions. */
export class TextSearch {
  readonly places: Places;

  constructor(
    private readonly inTenant: InTenant,
    private readonly caller: Caller,
    private readonly wanted: WantedText,
  ) {
    this.places = new Places(inTenant);
  }

  /** Each wording, newest first. */
  async cases(): Promise<(Copy & { excerpt: string })[]> {
    const found = await this.scan(`${CASE_TEXTS} WHERE number > $3`, ['number']);
    const excerpts = new Map(found.map(({ key: [number], excerpt }) => [number, excerpt]));
    const copies = await copiesWith(this.inTenant, 'number', [...excerpts.keys()]);
    const shown = await this.places.of(copies.filter(({ isOpen }) => isOpen || may(this.caller, 'view-holdout')));
    return shown.map((copy) => ({ ...copy, excerpt: excerpts.get(copy.number) ?? '' }));
  }

  /** Once for each case in a run and those derived from it, newest run first. */
  async answers(): Promise<FoundAnswer[]> {
    const runs = await this.inTenant((transaction) =>
      transaction.rows<Pick<FoundAnswer, 'run' | 'originId' | 'versionId' | 'service' | 'testSet'>>(
        `SELECT id AS run, origin_id AS "originId", version_id AS "versionId", service, test_set AS "testSet"
         FROM ${RUNS} WHERE texts_erased_at IS NULL ORDER BY seq DESC`,
      ),
    );
    const answers = new Map<string, FoundAnswer>();
    for (const run of runs)
      for (const texts of RUN_TEXTS) {
        const from = `${texts} WHERE (position, repetition) > ($3, $4) AND run_id = $5`;
        const found = await this.scan(from, ['position', 'repetition'], run.run);
        const excerpts = new Map(found.map(({ key: [position = 0], excerpt }) => [position, excerpt]));
        for (const positions of batchesOf([...excerpts.keys()])) {
          const cases = await this.inTenant((each) => wordingsAt(each, this.caller, run.versionId, positions));
          for (const { position, number, id } of cases.filter(({ shown }) => shown)) {
            const key = `${run.originId} ${position}`;
            const excerpt = excerpts.get(position) ?? '';
            if (!answers.has(key)) answers.set(key, { ...run, position, number, case: id, excerpt });
          }
        }
      }
    return [...answers.values()];
  }

  /** Oldest first. */
  async material(kind: FoundMaterial['kind']): Promise<FoundMaterial[]> {
    const texts = kind === 'passage' ? PASSAGE_TEXTS : proposalsShownTo(this.caller);
    const found = await this.scan(`${texts} WHERE seq > $3`, ['seq']);
    const excerpts = new Map(found.map(({ key: [seq], excerpt }) => [seq, excerpt]));
    const rows = await this.inTenant((transaction) =>
      transaction.rows<Pick<FoundMaterial, 'key' | 'testSet' | 'isOpen' | 'isLive'>>(
        `SELECT seq::float8 AS key, test_set AS "testSet", open AS "isOpen", live AS "isLive" FROM ${texts} WHERE seq = ANY($1) ORDER BY seq`,
        [[...excerpts.keys()]],
      ),
    );
    return rows.map((row) => ({ ...row, kind, excerpt: excerpts.get(row.key) ?? '' }));
  }

  /** Oldest first. The caller checks `view-live`, since an erasure must reach them without it. */
  async liveAnswers(): Promise<FoundLiveAnswer[]> {
    const found = await this.scan(`${LIVE_TEXTS} WHERE seq > $3`, ['seq']);
    const excerpts = new Map(found.map(({ key: [seq], excerpt }) => [seq, excerpt]));
    const rows = await this.inTenant((transaction) =>
      transaction.rows<Omit<FoundLiveAnswer, 'excerpt'>>(
        `SELECT seq::float8, service, key, is_locked AS "isLocked" FROM ${LIVE_TEXTS} WHERE seq = ANY($1) ORDER BY seq`,
        [[...excerpts.keys()]],
      ),
    );
    return rows.map((row) => ({ ...row, excerpt: excerpts.get(row.seq) ?? '' }));
  }

  async kept(): Promise<KeptText[]> {
    const found = new Map<string, KeptText>();
    for (const [kind, statement] of Object.entries(keptFor(this.caller)) as [KeptText['kind'], string][]) {
      const rows = await this.inTenant((transaction) =>
        transaction.rows<{ name: string; body: unknown }>(
          `SELECT * FROM (${statement}) AS texts WHERE body::text ~ $1`,
          [this.wanted.clue],
        ),
      );
      for (const { name, body } of rows)
        if (this.wanted.excerptFrom(body)) found.set(`${kind} ${name}`, { kind, name });
    }
    return [...found.values()];
  }

  /** The rows that hold the text. `from` selects the rows after the `key` in `$3` and on. `values` follow that key. */
  private async scan(from: string, key: string[], ...values: unknown[]): Promise<{ key: number[]; excerpt: string }[]> {
    const found: { key: number[]; excerpt: string }[] = [];
    let [last, size] = [key.map(() => -1), FIRST_PAGE];
    for (;;) {
      const start = performance.now();
      const rows = await this.inTenant((transaction) =>
        transaction.rows<{ key: number[]; body: unknown }>(
          `SELECT json_build_array(${key.join()}) AS key, CASE WHEN body::text ~ $1 THEN body END AS body
           FROM (SELECT * FROM ${from} ORDER BY ${key.join()} LIMIT $2) AS page`,
          [this.wanted.clue, size, ...last, ...values],
        ),
      );
      for (const row of rows) {
        const excerpt = this.wanted.excerptFrom(row.body);
        if (excerpt) found.push({ key: row.key, excerpt });
        last = row.key;
      }
      if (rows.length < size) return found;
      size = performance.now() - start < PAGE_MS ? Math.min(size * 2, LARGEST_PAGE) : Math.max(size / 2, 1);
    }
  }
}
