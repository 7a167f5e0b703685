import {
  type AttachedText,
  check,
  EVIDENCE_METHOD,
  EVIDENCE_METHODS,
  EvidenceFile,
  type EvidenceStatus,
  SignedCore,
  type Statement,
  type Withdrawal,
} from '#contracts';
import type { Message } from '#i18n';
import { repeatedKeys } from '../documents/json-value.ts';
import { digestsOf, textDigest } from './digests.ts';
import { contradictionsIn, problemAt } from './recompute.ts';
import { keyIdOf, type KeyStatus, keyStatus, signatureHolds } from './signature.ts';
import { type Invalid, verifyStatement, type WholeStatement } from './statements.ts';

const MOST_PROBLEMS = 20;

/** By their index in the file, the digests of texts that were emptied to save memory. */
export type TextDigests = (string | false | undefined)[];

export type Verification =
  | Invalid
  | {
      status: KeyStatus;
      keyId: string;
      problems: [];
      method: number;
      core: SignedCore;
      texts: AttachedText[];
      withdrawal?: Withdrawal;
    };

/** Of an evidence file or a statement. */
export type FileVerification = Verification | WholeStatement;

/** In one word. Evidence that is whole but no longer stands is not called verified. */
export function statusOf(verification: FileVerification): EvidenceStatus {
  return 'withdrawal' in verification && verification.status !== 'unexpected-key' ? 'withdrawn' : verification.status;
}

/** Needs nothing but the file. */
export function verifyEvidence(
  document: unknown,
  expectedKeys?: readonly string[],
  setAside: TextDigests = [],
): Verification {
  const envelope = check(EvidenceFile, document);
  if (!envelope.ok) return invalid(null, envelope.reasons.map(aboutMethod));
  const file = envelope.value;

  const unsigned = problemsWithSignature(file);
  const changes = [...unsigned, ...changedParts(file)];
  const { keyId, method } = file.manifest;
  if (changes.length > 0) return invalid(unsigned.length > 0 ? null : keyId, changes);

  const parsed = check(SignedCore, file.core);
  if (!parsed.ok) return invalid(keyId, parsed.reasons.map(withinCore));
  const core = parsed.value;
  const problems = [...contradictionsIn(core, method), ...changedTexts(core, file.texts, setAside)];
  if (problems.length > 0) return invalid(keyId, problems);

  const whole: Verification = {
    status: keyStatus(keyId, expectedKeys),
    keyId,
    problems: [],
    method,
    core,
    texts: file.texts,
  };
  if (!file.withdrawal) return whole;
  const attached = verifyStatement(file.withdrawal, expectedKeys);
  if (attached.status === 'invalid' || !withdraws(attached.statement, core))
    return invalid(keyId, [problemAt('withdrawal', 'statements.problem.attached')]);
  const { reason, withdrawnBy, withdrawnAt } = attached.statement;
  const signer = attached.status === 'unexpected-key' && { status: attached.status, keyId: attached.keyId };
  return { ...whole, ...signer, withdrawal: { reason, withdrawnBy, withdrawnAt } };
}

function withdraws(
  statement: Statement,
  { release, spec }: SignedCore,
): statement is Statement & { kind: 'withdrawal' } {
  return (
    statement.kind === 'withdrawal' &&
    statement.tenant === release.tenant &&
    statement.service === release.service &&
    statement.version === release.version &&
    statement.specHash === spec.hash
  );
}

/**
 * Of an evidence file or a statement, and also finds a value that was slipped in before a signed one. Throws if it is
 * not JSON.
 */
export function verifyEvidenceText(
  text: string,
  expectedKeys?: readonly string[],
  setAside?: TextDigests,
): FileVerification {
  const document: unknown = JSON.parse(text);
  const added = repeatedKeys(text).map((repeated): Message => ({ ...repeated, code: 'evidence.problem.repeated' }));
  if (added.length > 0) return invalid(null, added);
  return Object.hasOwn(document ?? {}, 'statement')
    ? verifyStatement(document, expectedKeys)
    : verifyEvidence(document, expectedKeys, setAside);
}

function problemsWithSignature(file: EvidenceFile): Message[] {
  const keyId = keyIdOf(file.signature.publicKey);
  const holdsWith = (changes: Partial<EvidenceFile['manifest']>): boolean =>
    signatureHolds(file.signature, { ...file.manifest, ...changes });
  if (keyId === file.manifest.keyId) {
    if (holdsWith({})) return [];
    const isMethodChanged = EVIDENCE_METHODS.some((method) => holdsWith({ method }));
    return [problemAt(isMethodChanged ? 'manifest.method' : 'signature.value', 'evidence.problem.signature')];
  }
  const isIdChanged = holdsWith({ keyId });
  return [problemAt(isIdChanged ? 'manifest.keyId' : 'signature.publicKey', 'evidence.problem.key-id')];
}

function changedParts({ core, manifest }: EvidenceFile): Message[] {
  const [found, signed] = [digestsOf(core), new Map(Object.entries(manifest.digests))];
  const changed = [...found].flatMap(([place, digest]) => {
    if (!signed.has(place)) return problemAt(place, 'evidence.problem.added');
    return digest === signed.get(place) ? [] : problemAt(place, 'evidence.problem.changed');
  });
  const removed = [...signed.keys()].filter((place) => !found.has(place));
  return [...changed, ...removed.map((place) => problemAt(place, 'evidence.problem.removed'))];
}

function changedTexts({ testSets, runs }: SignedCore, texts: AttachedText[], setAside: TextDigests): Message[] {
  return texts.flatMap((attached, index) => {
    const { kind, list, row } = attached;
    const signed =
      kind === 'case' ? testSets[list]?.cases[row]?.[1] : runs[list]?.attempts[row]?.[kind === 'answer' ? 4 : 5];
    const isSigned = signed === (setAside[index] ?? digestOfAttached(attached));
    return isSigned ? [] : problemAt(`texts[${index}]`, 'evidence.problem.text');
  });
}

/** A lone surrogate is hashed as U+FFFD, and could pass for it. So a text with one matches no digest. */
export function digestOfAttached({ salt, text }: AttachedText): string | false {
  return !/\p{Cs}/u.test(text) && textDigest(salt, text);
}

function aboutMethod(reason: Message): Message {
  if (reason.at?.path !== 'manifest.method') return reason;
  return { ...reason, code: 'evidence.problem.method', params: { method: EVIDENCE_METHOD } };
}

function withinCore(reason: Message): Message {
  return { ...reason, at: { path: reason.at?.path ? `core.${reason.at.path}` : 'core' } };
}

function invalid(keyId: string | null, problems: Message[]): Verification {
  return { status: 'invalid', keyId, problems: problems.slice(0, MOST_PROBLEMS) };
}
