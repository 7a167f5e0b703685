import { Injectable } from '@nestjs/common';
import { type Answer, type Case, CaseFromAnswer, EtterprovError, type MadeCase, parse, type Verdict } from '#contracts';
import { Database, type Transaction } from '#database';
import { translate } from '#i18n';
import { outputOf } from '#rules';
import { type Caller, demand, withPermissions } from '../access/index.ts';
import { ATTEMPTS, findRun, savedAnswer, TestSetLinks } from '../runs/index.ts';
import { refuseIfArchived } from '../services/index.ts';
import {
  auditCasesShown,
  caseAt,
  caseText,
  latestVersion,
  OPEN,
  positionsKnownAs,
  shownTo,
  TestSets,
  type TestSetVersionRow,
} from '../test-sets/index.ts';
import { digester, type Texts } from './answers.ts';

interface Row extends Texts {
  position: number;
  isOpen: boolean;
  labels: Verdict[];
}

/** Turns an answer into a test case. It goes in a set of its own by default, since a new version outdates a gate's runs. */
@Injectable()
export class AnswerCases {
  constructor(
    private readonly database: Database,
    private readonly testSets: TestSets,
    private readonly links: TestSetLinks,
  ) {}

  async add(caller: Caller, id: string, request: CaseFromAnswer): Promise<MadeCase> {
    demand(caller, 'manage');
    const { case: caseId, repetition, testSet: named } = parse(CaseFromAnswer, request);
    const { service, testSet, basedOn, made, isKept } = await this.database.inTenant(
      caller.tenant,
      async (transaction) => {
        const run = await findRun(transaction, id);
        await refuseIfArchived(transaction, { service: run.service });
        const position = (await positionsKnownAs(transaction, caller, run, [caseId])).get(caseId);
        const [row] = await transaction.rows<Row>(
          `SELECT position, ${OPEN} AS "isOpen", ${caseText()} AS "testCase",
           ${savedAnswer('attempts')} AS answer,
           ARRAY(SELECT verdict FROM labels WHERE made_by = 'people' AND (topic = '' OR verdict = 'fail') AND (origin_id, invoked_in, position, repetition)
             = ($5, attempts.invoked_in, attempts.position, attempts.repetition)) AS labels
         FROM ${ATTEMPTS}, ${caseAt('$2')}
         WHERE run_id = $1 AND position = $3 AND repetition = $4 AND ${shownTo(caller)}`,
          [run.id, run.versionId, position, repetition, run.originId],
        );
        if (!row?.testCase || !row.answer) throw new EtterprovError('not-found');
        const subject = { service: run.service, testSet: run.testSet, run: id };
        await auditCasesShown(transaction, caller, run.versionId, [row.position], subject);

        const { answers } = row.answer;
        const digest = (await digester(transaction))(row.testCase, answers);
        const isGood = row.labels.length > 0 && row.labels.every((label) => label === 'pass');
        const made = {
          ...(isGood ? withReferences(row.testCase, answers) : withNote(caller, row.testCase, answers)),
          id: `${stemOf(caseId)}-${digest.slice(0, 8)}`,
          // To say `open` would open its question, if that is locked in the other test set.
          split: row.isOpen ? null : 'holdout',
        };
        const testSet = named ?? `${stemOf(run.testSet).replace(/-reviewed$/, '')}-reviewed`;
        const latest = await latestVersion(transaction, testSet);
        const isKept = latest !== null && (await hasCase(transaction, caller, latest, made.id));
        return { ...subject, testSet, made, isKept, basedOn: latest?.version ?? 0 };
      },
    );
    // One that was made before may have been improved or locked since.
    const version = isKept ? basedOn : (await this.testSets.edit(caller, testSet, { basedOn, put: [made] })).version;
    await this.links.add(caller, service, testSet);
    return { testSet, version, case: made.id };
  }
}

/** Locked or not. */
async function hasCase(
  transaction: Transaction,
  caller: Caller,
  { testSet, id: versionId }: TestSetVersionRow,
  id: string,
): Promise<boolean> {
  const reader = withPermissions(caller, 'view-holdout');
  return (await positionsKnownAs(transaction, reader, { testSet, versionId }, [id])).has(id);
}

/** Shortens a name, so that a suffix keeps it within the limit. */
function stemOf(name: string): string {
  return name.replace(/^(.{90}).+/su, '$1');
}

/** An answer that people passed shows the judge what a good one looks like. */
function withReferences(testCase: Case, answers: Answer[]): Case {
  const steps = testCase.steps.map((step, index) => {
    const reference = outputOf(answers[index] ?? {});
    const { criteria, reference: earlier } = step.expected;
    return (criteria ?? earlier) && reference.trim() ? { ...step, expected: { ...step.expected, reference } } : step;
  });
  return { ...testCase, steps };
}

/** Any other answer is kept for whoever sharpens the case. */
function withNote({ language = 'en' }: Caller, testCase: Case, answers: Answer[]): Case {
  const note = `${translate(language, 'review.case-note')}\n${outputOf(answers.at(-1) ?? {})}`;
  return { ...testCase, notes: testCase.notes ? `${testCase.notes}\n\n${note}` : note };
}
