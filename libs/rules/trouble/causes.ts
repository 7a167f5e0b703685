import { type Finding, SETTLED_CAUSES, type TroubleCause } from '#contracts';
import type { Message, MessageCode } from '#i18n';

const CAUSES: Partial<Record<MessageCode, TroubleCause>> = {
  'models.unreachable': 'unavailable',
  'models.proxy-failed': 'unavailable',
  'remote.error.proxy-failed': 'unavailable',
  'models.no-token': 'unavailable',
  'models.unreadable': 'unavailable',
  'models.provider-failed': 'unavailable',
  'remote.error.unreachable': 'unavailable',
  'remote.error.broken': 'unavailable',
  'remote.error.gateway': 'unavailable',
  'models.timed-out': 'timed-out',
  'runs.error.timed-out': 'timed-out',
  'models.rejected': 'rejected',
  'models.input-too-long': 'rejected',
  'models.redirected': 'rejected',
  'models.not-sent': 'rejected',
  'models.prompt-cut': 'prompt-cut',
  'models.conversation-cut': 'prompt-cut',
  'models.truncated': 'cut-off',
  'models.unexpected-ending': 'invalid',
  'runs.error.invalid-reply': 'invalid',
  'runs.error.invalid-field': 'invalid',
  'remote.error.not-json': 'invalid',
  'remote.error.unknown-field': 'invalid',
  'remote.error.invalid-field': 'invalid',
  'remote.error.no-answer': 'invalid',
  'remote.error.bare-ollama': 'invalid',
  'remote.error.not-chat': 'invalid',
  'remote.error.not-a-stream': 'invalid',
  'remote.error.unexpected-stream': 'invalid',
  'remote.error.unreadable-event': 'invalid',
  'remote.error.unexpected-ending': 'invalid',
  'remote.error.unfinished-stream': 'invalid',
  'remote.error.truncated': 'cut-off',
  'judging.invalid-try': 'invalid',
  'judging.invalid-reply': 'invalid',
  'judging.evaluator-invalid': 'invalid',
  'remote.error.other-revision': 'other-revision',
  'judging.refused': 'declined',
  'judging.none-left': 'kin',
  'judging.same-family': 'kin',
  'judging.unknown-family': 'kin',
  'judging.panel-same-family': 'kin',
  'judging.no-majority': 'unsure',
  'scores.reasons.unsure': 'unsure',
  'scores.reasons.no-claims': 'unsure',
  'scores.reasons.no-evidence': 'unsure',
  'scores.reasons.no-passages': 'no-passages',
  'scores.reasons.addressed': 'no-passages',
};

/** With these reasons no judge was asked, so they are not failures of a judge. */
const NOT_ASKED: (MessageCode | undefined)[] = ['judging.turned-off', 'judging.stopped', 'judging.redacted'];

export interface Failure {
  cause: TroubleCause;
  model?: string;
}

export function isUnreachable({ cause }: Failure): boolean {
  return cause === 'unavailable' || cause === 'timed-out';
}

export function failureOf({ code, params }: Message): Failure {
  return { cause: CAUSES[code] ?? 'other', model: params?.model?.toString() };
}

/** Why a judge or a host's evaluator gave no verdict. A panel's lack of a majority may be down to a member that failed. */
export function failureIn({ status, reason, hearing }: Finding): Failure | undefined {
  if ((status !== 'failed' && status !== 'missing') || NOT_ASKED.includes(reason?.code)) return undefined;
  const ofMember = reason?.code === 'judging.no-majority' && hearing?.tries.findLast(({ problem }) => problem)?.problem;
  const why = ofMember || reason;
  return why ? failureOf(why) : { cause: 'other' };
}

/** The failure behind an attempt's missing verdicts. Its cause is a settled one only if asking again could change nothing. */
export function failureAmong(findings: Finding[]): Failure | undefined {
  const failures = findings.flatMap((finding) => failureIn(finding) ?? []);
  const isOpen = findings.some(({ status, reason }) => status === 'pending' || NOT_ASKED.includes(reason?.code));
  return failures.find(({ cause }) => !SETTLED_CAUSES.includes(cause)) ?? (isOpen ? undefined : failures[0]);
}
