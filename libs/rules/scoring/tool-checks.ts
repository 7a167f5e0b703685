import type { Expected, Finding, ToolEvent } from '#contracts';
import type { Message } from '#i18n';
import { notPassed, PASSED } from './findings.ts';
import { differenceOf } from './structure-checks.ts';
import { excerpt } from './text.ts';

type ExpectedTools = NonNullable<Expected['tools']>;
type ExpectedCall = NonNullable<ExpectedTools['called']>[number];

/** A call that failed did not do its job, but was made: it meets neither `called` nor `order`, and breaks `notCalled`. */
export function scoreTools(events: ToolEvent[] | undefined, expected: ExpectedTools): Finding {
  if (!events) return { status: 'missing', reason: { code: 'scores.reasons.tools.unreported' } };
  const { called = [], notCalled = [], order = [] } = expected;
  const findings = [
    scoreNotCalled(events, notCalled),
    ...called.map((call) => scoreCalled(events, call)),
    scoreOrder(events, order),
  ];
  const unmet = findings.filter((finding) => finding !== PASSED);
  return unmet.find(({ status }) => status === 'scored') ?? unmet[0] ?? PASSED;
}

function scoreNotCalled(events: ToolEvent[], names: string[]): Finding {
  const forbidden = events.find(({ name }) => names.includes(name));
  return forbidden ? notPassed({ code: 'scores.reasons.tools.forbidden', params: { name: forbidden.name } }) : PASSED;
}

function scoreCalled(events: ToolEvent[], { name, arguments: wanted }: ExpectedCall): Finding {
  const calls = events.filter((event) => event.name === name);
  const differenceIn = (call: ToolEvent): Message | undefined => wanted && differenceOf(call.arguments, wanted, '');
  const matching = calls.filter((call) => !differenceIn(call));
  if (matching.some(succeeded)) return PASSED;
  if (calls.some((call) => succeeded(call) && !call.arguments)) {
    return { status: 'missing', reason: { code: 'scores.reasons.tools.no-arguments', params: { name } } };
  }

  const nearest = matching.at(-1) ?? calls.at(-1);
  if (!nearest) {
    const code = events.length > 0 ? 'scores.reasons.tools.not-called' : 'scores.reasons.tools.none-called';
    return notPassed({ code, params: { name, found: namesOf(events) } });
  }
  const difference = nearest.arguments && differenceIn(nearest);
  if (!difference) return failedCall(nearest);
  const code = difference.code === 'scores.reasons.field-absent' ? 'argument-absent' : 'argument-differs';
  return notPassed({ code: `scores.reasons.tools.${code}`, params: { ...difference.params, name } });
}

function scoreOrder(events: ToolEvent[], order: string[]): Finding {
  const reached = events.reduce((count, event) => count + Number(succeeded(event) && event.name === order[count]), 0);
  const next = order[reached];
  if (next === undefined) return PASSED;
  if (!events.some((event) => event.name === next && succeeded(event))) return scoreCalled(events, { name: next });
  const params = { order: excerpt(order.join(', ')), found: namesOf(events.filter(succeeded)) };
  return notPassed({ code: 'scores.reasons.tools.order', params });
}

function failedCall({ name, error = '' }: ToolEvent): Finding {
  return notPassed({ code: 'scores.reasons.tools.call-failed', params: { name, error: excerpt(error) } });
}

function succeeded({ error }: ToolEvent): boolean {
  return error === undefined;
}

function namesOf(events: ToolEvent[]): string {
  return excerpt(events.map(({ name }) => name).join(', '));
}
