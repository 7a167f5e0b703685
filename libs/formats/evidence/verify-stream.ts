import { AttachedText, SignedCore } from '#contracts';
import { jsonOrUndefined } from '#rules';
import { repeatedKeys } from '../documents/json-value.ts';
import { examplesIn } from './examples.ts';
import { piecesOf } from './json-pieces.ts';
import { digestOfAttached, type FileVerification, type TextDigests, verifyEvidenceText } from './verify.ts';

type IsKept = (text: AttachedText) => boolean;

/**
 * As `verifyEvidenceText`, for a file of any size. Each text is digested as it passes, and is empty in the result unless
 * the report shows it. What `onText` is given can be trusted only if the file then verifies.
 */
export async function verifyEvidenceStream(
  chunks: AsyncIterable<Uint8Array>,
  expectedKeys?: readonly string[],
  onText?: (text: AttachedText) => void,
): Promise<FileVerification> {
  const setAside: TextDigests = [];
  let rest = '';
  let isKept: IsKept | undefined;
  for await (const { json, isListed } of piecesOf(chunks)) {
    // An invalid text is left in place, so that `verifyEvidenceText` reports it.
    const attached = isListed && repeatedKeys(json).length === 0 && AttachedText.safeParse(JSON.parse(json)).data;
    if (attached) onText?.(attached);
    const isSetAside = attached && !(isKept ??= shownInReport(rest))(attached);
    if (isListed) setAside.push(isSetAside ? digestOfAttached(attached) : undefined);
    // A substring keeps its whole chunk in memory, so the piece is copied.
    rest += isSetAside ? JSON.stringify({ ...attached, text: '' }) + lineEndsIn(json) : structuredClone(json);
  }
  return verifyEvidenceText(rest, expectedKeys, setAside);
}

/** `head` is the file up to its first text. Where the core comes after the texts, any of them may be needed. */
function shownInReport(head: string): IsKept {
  const file = jsonOrUndefined(`${head}]}`) as { core?: unknown } | undefined;
  const core = SignedCore.safeParse(file?.core).data;
  if (!core) return () => true;
  const examples = examplesIn(core);
  return ({ kind, list, row }) =>
    examples.some(({ run, attempt, testSet, testCase }) =>
      kind === 'case' ? list === testSet && row === testCase : list === run && row === attempt,
    );
}

/** Keeps the line count, so that a later problem is reported on the right line. */
function lineEndsIn(json: string): string {
  return '\n'.repeat(json.split('\n').length - 1);
}
