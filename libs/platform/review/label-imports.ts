import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  EtterprovError,
  type LabelImport,
  LabelUpload,
  LabelWithdrawal,
  parse,
  type RubricVersion,
  type Verdict,
  type Withdrawn,
} from '#contracts';
import { Database, type InTenant, type Transaction } from '#database';
import { labelRefusal, readLabels, type WrittenLabel } from '#formats';
import type { Message } from '#i18n';
import { majorityLabel } from '#rules';
import { type Caller, demand } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { answerErased, ATTEMPTS, findRun, type RunRow, savedAnswer } from '../runs/index.ts';
import { bytesOf, Configuration, firstRows, inParts, PART_BYTES } from '../setup/index.ts';
import { batchesOf, caseAt, caseText, shownTo } from '../test-sets/index.ts';
import { type AnswerKey, digester, type Texts } from './answers.ts';
import { IMPORT_COLUMNS, type ImportRow, importView } from './import-view.ts';
import { calibratesJudge } from './picking.ts';
import { judgedOn, rubricOfRun, topicOf } from './topics.ts';

interface Candidate extends AnswerKey {
  id: string;
  judged: boolean;
}

type Placed = Candidate & { verdict: Verdict };
type Digested = Placed & { digest: string };

const KEY = 'invoked_in uuid, position int, repetition int';

@Injectable()
export class LabelImports {
  constructor(
    private readonly database: Database,
    private readonly configuration: Configuration,
  ) {}

  /** Saves all of a file's labels or none. */
  async upload(
    caller: Caller,
    id: string,
    { bytes, ...query }: LabelUpload & { bytes: Uint8Array },
  ): Promise<LabelImport> {
    demand(caller, 'review');
    const { filename, madeBy, source, rubric } = parse(LabelUpload, query);
    const written = await readLabels(bytes, filename, this.configuration.settings.limits);
    const inTenant = this.database.forTenant(caller.tenant);
    const read = (transaction: Transaction): Promise<[RunRow, Candidate[]]> =>
      labellableIn(transaction, caller, id, rubric);
    const [run, candidates] = await inTenant(read);
    const version = rubricOfRun(run, rubric);
    const labels = await withDigests(inTenant, run, version, place(written, candidates, run.repetitions));
    const saved = await inTenant(async (transaction) => {
      const [, remaining] = await read(transaction);
      // A case may have been erased or locked while the answers were being read.
      place(written, remaining, run.repetitions);
      const judgedIn = (answers: Candidate[]): number => answers.filter(({ judged }) => judged).length;
      const isWhole = judgedIn(labels) === judgedIn(remaining);
      const calibrates = madeBy === 'people' && calibratesJudge(caller, run, isWhole ? 'all' : 'picked');

      const row = await transaction.one<ImportRow>(
        `INSERT INTO label_imports (id, origin_id, made_by, source, labels, calibrates, created_by, topic)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING ${IMPORT_COLUMNS}`,
        [randomUUID(), run.originId, madeBy, source, labels.length, calibrates, caller.actor, topicOf(version)],
      );
      for (const batch of batchesOf(labels)) await insertLabels(transaction, row.id, batch);
      await audit(transaction, caller, {
        action: 'labels-imported',
        subject: { service: run.service, testSet: run.testSet, run: run.id },
        details: { import: row.id, madeBy, source, labels: labels.length, calibrates, rubric },
      });
      return row;
    });
    await this.database.analyseAfter(saved.labels, ['labels']);
    return importView(caller, saved);
  }

  /** For a file that was wrong. It can make a judge look better, so a reviewer cannot do it. */
  async withdraw(caller: Caller, id: string, request: LabelWithdrawal): Promise<Withdrawn> {
    demand(caller, 'manage-gates');
    const { import: importId, reason } = parse(LabelWithdrawal, request);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const { service, testSet, originId } = await findRun(transaction, id);
      const [row] = await transaction.rows<{ labels: number }>(
        'DELETE FROM label_imports WHERE (id, origin_id) = ($1, $2) RETURNING labels',
        [importId, originId],
      );
      if (!row) throw new EtterprovError('not-found');
      await transaction.rows('DELETE FROM labels WHERE (import_id, origin_id) = ($1, $2)', [importId, originId]);
      await audit(transaction, caller, {
        action: 'labels-withdrawn',
        subject: { service, testSet, run: id },
        reason,
        details: { import: importId, labels: row.labels },
      });
      return { withdrawn: row.labels };
    });
  }
}

async function labellableIn(
  transaction: Transaction,
  caller: Caller,
  id: string,
  rubric?: string,
): Promise<[RunRow, Candidate[]]> {
  const run = await findRun(transaction, id);
  if (run.state !== 'completed') throw new EtterprovError('run-not-completed');
  if (run.textsErasedAt) return [run, []];
  const candidates = await transaction.rows<Candidate>(
    `SELECT id, invoked_in, position, repetition, ${judgedOn('$4')} AS judged
     FROM ${ATTEMPTS}, ${caseAt('$2')}
     WHERE run_id = $1 AND outcome IN ('passed', 'failed', 'unscored') AND invoked_in IS NOT NULL
       AND NOT erased AND NOT ${answerErased('$3')} AND ${shownTo(caller)}`,
    [run.id, run.versionId, run.originId, topicOf(rubricOfRun(run, rubric))],
  );
  return [run, candidates];
}

/** One label for each answer that the file names. Several rows for one answer are several people's. */
function place(written: WrittenLabel[], candidates: Candidate[], repetitions: number): Placed[] {
  const byName = new Map(candidates.map((answer) => [`${answer.repetition} ${answer.id}`, answer]));
  const votes = new Map<Candidate, Verdict[]>();
  const problems: Message[] = [];
  for (const { row, case: id, repetition = repetitions === 1 ? 1 : undefined, verdict } of written) {
    const answer = byName.get(`${repetition} ${id}`);
    if (!answer)
      problems.push({
        code: repetition ? 'review.file.no-answer' : 'review.file.which-repetition',
        at: { row, case: id },
      });
    else if (!votes.get(answer)?.push(verdict)) votes.set(answer, [verdict]);
  }
  if (problems.length > 0) throw labelRefusal(problems);
  return [...votes].map(([answer, verdicts]) => ({ ...answer, verdict: majorityLabel(verdicts) }));
}

/** Reads the answers in short transactions. */
async function withDigests(
  inTenant: InTenant,
  run: RunRow,
  rubric: RubricVersion | undefined,
  labels: Placed[],
): Promise<Digested[]> {
  const digestOf = await inTenant((transaction) => digester(transaction, rubric));
  const digested: Digested[] = [];
  for await (const part of inParts(labels, (some) => inTenant((transaction) => textsOf(transaction, run, some)))) {
    for (const [label, { testCase, answer }] of part) {
      // It was erased while the file was being read.
      if (!testCase || !answer) throw new EtterprovError('edited-meanwhile');
      digested.push({ ...label, digest: digestOf(testCase, answer.answers) });
    }
  }
  return digested;
}

async function textsOf(transaction: Transaction, run: RunRow, keys: AnswerKey[]): Promise<Texts[]> {
  const { rows } = await firstRows<Texts>(
    transaction,
    `SELECT (SELECT ${caseText()} FROM ${caseAt('$2', 'placed.position')}) AS "testCase", ${savedAnswer('placed')} AS answer
     FROM ROWS FROM (json_to_recordset($1) AS (${KEY})) WITH ORDINALITY AS placed ORDER BY ordinality`,
    [JSON.stringify(keys), run.versionId],
    bytesOf('testCase', 'answer'),
    PART_BYTES,
  );
  return rows;
}

async function insertLabels(transaction: Transaction, importId: string, digested: Digested[]): Promise<void> {
  await transaction.rows(
    `INSERT INTO labels (origin_id, invoked_in, position, repetition, digest, verdict, made_by, calibrates, import_id, created_by, topic)
     SELECT origin_id, invoked_in, position, repetition, digest, verdict, made_by, calibrates AND judged, id, created_by, topic
     FROM json_to_recordset($1) AS new (${KEY}, digest text, verdict text, judged boolean), label_imports WHERE id = $2`,
    [JSON.stringify(digested), importId],
  );
}
