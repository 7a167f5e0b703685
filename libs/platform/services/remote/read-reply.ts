import { check, JsonObject, RemoteCalls, RemoteReply } from '#contracts';
import { succeeded } from '#models';
import { redacted } from '#rules';
import { detailOf } from '../../capabilities/index.ts';
import { ServiceFailure, type Task } from '../service-kind.ts';

interface Expectation {
  revision: string;
  apiKey?: string;
}

/** Reports the reply's model calls, which are paid for whatever else is wrong with it, and then checks it. */
export function readReply(status: number, body: unknown, expected: Expectation, task: Task): RemoteReply {
  const { revision, modelCalls, error } = JsonObject.safeParse(body).data ?? {};
  // The key goes before the text is cut, or its first part would be left.
  const quoted = (text: string): string => detailOf(redacted(text, [expected.apiKey]));
  for (const call of RemoteCalls.safeParse(modelCalls).data ?? []) task.reportCall(call);

  if (typeof revision === 'string' && revision.trim() !== expected.revision) {
    const params = { expected: expected.revision, found: quoted(revision) };
    throw new ServiceFailure({ code: 'remote.error.other-revision', params });
  }
  if (error != null) {
    const detail = quoted(typeof error === 'string' ? error : JSON.stringify(error));
    throw new ServiceFailure({ code: 'runs.error.threw', params: { detail } });
  }
  if (!succeeded(status)) throw new ServiceFailure({ code: 'remote.error.status', params: { status } });

  const reply = check(RemoteReply, body);
  if (reply.ok) return reply.value;
  const [{ at, code, params } = {}] = reply.reasons;
  const path = quoted([at?.path, params?.key].filter(Boolean).join('.'));
  if (!path) throw new ServiceFailure({ code: 'remote.error.not-json' });
  const fault = code === 'input.unknown-key' ? 'unknown-field' : 'invalid-field';
  throw new ServiceFailure({ code: `remote.error.${fault}`, params: { path } });
}
