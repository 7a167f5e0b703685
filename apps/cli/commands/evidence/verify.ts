import { writeFile } from 'node:fs/promises';
import type { EvidenceStatus, SignedCore } from '#contracts';
import {
  evidenceReport,
  type FileVerification,
  releaseSentence,
  statementReport,
  statusOf,
  type WholeStatement,
  withdrawalSentence,
  wordedStatement,
} from '#formats';
import { describeRule, wordedNotice } from '#rules';
import { EXIT } from '../../exit-codes.ts';
import { cannotWrite } from '../../remote/files.ts';
import { calibrationLines } from '../../report/calibration.ts';
import { printOutput } from '../../report/output.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Style, Terminal } from '../../terminal/terminal.ts';
import { Flag, LanguageOption, readOptions, Text } from '../options.ts';
import { expectedKeys, KeyOptions, verifyFile } from './reading.ts';

const Options = LanguageOption.extend({
  ...KeyOptions.shape,
  report: Text.optional(),
  json: Flag,
});

const ENDINGS: Record<EvidenceStatus, [exitCode: number, Style]> = {
  verified: [EXIT.passed, 'green'],
  'key-unchecked': [EXIT.passed, 'yellow'],
  'unexpected-key': [EXIT.failed, 'red'],
  invalid: [EXIT.failed, 'red'],
  withdrawn: [EXIT.failed, 'red'],
};

export default async function verifyCommand(
  terminal: Terminal,
  given: unknown,
  [path = '']: string[],
): Promise<number> {
  const options = readOptions(Options, given);
  const expected = await expectedKeys(options);
  const verification = await verifyFile(path, expected);
  if (options.report) {
    const report =
      'statement' in verification
        ? statementReport(verification, terminal.language, 'reader')
        : evidenceReport(verification, terminal.language, 'reader');
    await writeFile(options.report, report).catch(cannotWrite(options.report));
  }
  await printOutput(terminal, options, {
    value: asJson(terminal, verification),
    lines: linesOf(terminal, verification),
  });
  if (verification.status === 'key-unchecked') terminal.advise({ code: 'evidence.cli.give-key' });
  return ENDINGS[statusOf(verification)][0];
}

function asJson(terminal: Terminal, verification: FileVerification): object {
  const [status, keyId] = [statusOf(verification), verification.keyId];
  const problems = verification.problems.map((problem) => ({
    code: problem.code,
    message: terminal.explain(problem),
    at: problem.at,
  }));
  if (verification.status === 'invalid') return { status, keyId, problems };
  if ('statement' in verification) return { status, keyId, problems, statement: verification.statement };
  const { release, spec, decision, audit } = verification.core;
  const [verdict, withdrawal] = [decision?.verdict ?? null, verification.withdrawal];
  const texts = { attached: verification.texts.length, signed: signedTexts(verification.core) };
  return { status, keyId, problems, release, specHash: spec.hash, verdict, withdrawal, audit, texts };
}

function linesOf(terminal: Terminal, verification: FileVerification): string[] {
  const { status, keyId } = verification;
  const ending = statusOf(verification);
  const isStatement = 'statement' in verification && (status === 'verified' || status === 'key-unchecked');
  const finding = [
    terminal.styled(
      ENDINGS[ending][1],
      terminal.text(isStatement ? `statements.status.${status}` : `evidence.status.${ending}`),
    ),
    ...(keyId ? [`${terminal.text('evidence.fact.key')}: ${keyId}`] : []),
    ...verification.problems.map((problem) => `- ${terminal.explain(problem)}`),
  ];
  // A file signed with an unknown key could say anything, so its contents are not printed.
  if (verification.status === 'invalid' || status === 'unexpected-key') return finding;

  const claimed = status === 'verified' ? [] : [terminal.text('evidence.cli.claimed')];
  if ('statement' in verification) return [...finding, '', ...claimed, ...statementLines(terminal, verification)];

  const { core, texts, withdrawal } = verification;
  const { tenant, service, version, publishedBy: actor, publishedAt: time, override } = core.release;
  return [
    ...finding,
    '',
    ...claimed,
    terminal.text('evidence.cli.subject', { tenant, service, version, actor, time }),
    ...(withdrawal ? [withdrawalSentence(terminal.language, withdrawal), withdrawal.reason] : []).map((line) =>
      terminal.styled('red', plainText(line)),
    ),
    terminal.styled(core.decision?.verdict === 'pass' ? 'bold' : 'yellow', releaseSentence(terminal.language, core)),
    ...(override ? [`${terminal.text('evidence.fact.override')}: ${plainText(override.reason)}`] : []),
    ...(core.decision?.rules ?? []).flatMap(({ rule, verdict, reason }) => [
      `- ${terminal.text(`gates.verdict.${verdict}`)}: ${plainText(describeRule(terminal.language, rule))}`,
      `  ${terminal.explain(reason)}`,
    ]),
    ...calibrationLines(terminal, core.decision?.judges ?? []),
    ...(core.decision?.notices ?? []).map((notice) =>
      terminal.styled('yellow', terminal.explain(wordedNotice(terminal.language, notice))),
    ),
    '',
    `${terminal.text('evidence.fact.spec-hash')}: ${core.spec.hash}`,
    `${terminal.text('evidence.fact.audit')}: ${core.audit.seq}:${core.audit.hash}`,
    terminal.text('evidence.cli.texts', { attached: texts.length, signed: signedTexts(core) }),
  ];
}

function statementLines(terminal: Terminal, { statement }: WholeStatement): string[] {
  const { title, summary } = wordedStatement(terminal.language, statement);
  return [
    title,
    ...summary,
    '',
    `${terminal.text('evidence.fact.tenant')}: ${statement.tenant}`,
    `${terminal.text('evidence.fact.signed')}: ${statement.signedAt}`,
    `${terminal.text('evidence.fact.audit')}: ${statement.audit.seq}:${statement.audit.hash}`,
  ].map((line) => plainText(line));
}

function signedTexts({ testSets, runs }: SignedCore): number {
  const rows = [...testSets.map(({ cases }) => cases), ...runs.map(({ attempts }) => attempts)].flat();
  return rows.reduce((count, row) => count + row.filter((cell) => typeof cell === 'string').length, 0);
}
