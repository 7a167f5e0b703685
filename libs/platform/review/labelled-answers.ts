import type { LabelledAnswer, Page } from '#contracts';
import type { Transaction } from '#database';
import { outputOf } from '#rules';
import type { Caller } from '../access/index.ts';
import { toPage } from '../http/index.ts';
import { ATTEMPTS, findRun, type RunRow, savedAnswer } from '../runs/index.ts';
import { bytesOf, firstRows, PAGE_BYTES } from '../setup/index.ts';
import { auditCasesShown, caseAt, caseText, hiddenId, shownTo } from '../test-sets/index.ts';
import type { Texts } from './answers.ts';
import { currentIds } from './current-ids.ts';

/** An attempt that has labels, in the run whose verdict is shown beside them. */
export interface Listed {
  /** Of its first label. */
  seq: string;
  run_id: string;
  position: number;
  repetition: number;
  verdict: LabelledAnswer['judgeVerdict'];
}

interface Row extends Listed, Texts {
  id: string;
  identity: string;
  inputDigest: string;
  shown: boolean;
  labels: LabelledAnswer['labels'];
}

/** Takes one more than the page holds. Holdout texts are left in the database. */
export async function labelledAnswers(
  transaction: Transaction,
  caller: Caller,
  listed: Listed[],
  topic: string,
  limit: number,
): Promise<Page<LabelledAnswer>> {
  const page = listed.slice(0, limit);
  const runs = new Map<string, RunRow>();
  for (const id of new Set(page.map((each) => each.run_id))) runs.set(id, await findRun(transaction, id));
  const rows = await rowsOf(transaction, caller, runs, page, topic);
  for (const { id, service, testSet, versionId } of runs.values()) {
    const positions = rows.flatMap(({ run_id, testCase, position }) => (run_id === id && testCase ? position : []));
    await auditCasesShown(transaction, caller, versionId, positions, { service, testSet, run: id });
  }
  const ids = await currentIds(
    transaction,
    caller,
    [...runs.values()].map(({ testSet }) => testSet),
    rows.filter(({ shown }) => shown),
  );
  return toPage(rows, limit, 'seq', (row) => viewOf(row, ids.get(row.identity)), rows.length < listed.length);
}

/** Of the first that are listed, as far as the budget of bytes goes. */
async function rowsOf(
  transaction: Transaction,
  caller: Caller,
  runs: Map<string, RunRow>,
  listed: Listed[],
  topic: string,
): Promise<Row[]> {
  const placed = listed.map((each) => {
    const { versionId, originId } = runs.get(each.run_id) ?? {};
    return { ...each, version_id: versionId, origin_id: originId };
  });
  const shown = shownTo(caller);
  const { rows } = await firstRows<Row>(
    transaction,
    `SELECT listed.*, cases.id, cases.identity, input_digest AS "inputDigest", ${shown} AS shown,
       CASE WHEN ${shown} THEN ${caseText()} END AS "testCase",
       CASE WHEN ${shown} THEN ${savedAnswer('attempts')} END AS answer,
       (SELECT json_agg(json_build_object('verdict', labels.verdict, 'madeBy', labels.made_by, 'source', source,
          'createdBy', labels.created_by, 'createdAt', labels.created_at) ORDER BY labels.seq)
        FROM labels LEFT JOIN label_imports ON label_imports.id = import_id
        WHERE (labels.origin_id, labels.position, labels.repetition, labels.invoked_in, labels.topic)
          = (listed.origin_id, listed.position, listed.repetition, attempts.invoked_in, $2)) AS labels
     FROM json_to_recordset($1)
       AS listed (seq text, run_id uuid, version_id uuid, origin_id uuid, position int, repetition int, verdict text)
     JOIN ${ATTEMPTS} USING (run_id, position, repetition), ${caseAt('listed.version_id')}
     ORDER BY listed.seq::bigint`,
    [JSON.stringify(placed), topic],
    bytesOf('testCase', 'answer'),
    PAGE_BYTES,
  );
  return rows;
}

function viewOf(row: Row, currentId?: string): LabelledAnswer {
  const last = row.answer?.answers.at(-1);
  return {
    run: row.run_id,
    case: row.shown ? row.id : hiddenId(row),
    repetition: row.repetition,
    currentCase: currentId ?? null,
    hidden: !row.shown,
    input: row.testCase?.steps.findLast(({ input }) => input)?.input,
    output: last && outputOf(last),
    judgeVerdict: row.verdict,
    labels: row.labels.map((label) => ({ ...label, createdAt: new Date(label.createdAt).toISOString() })),
  };
}
