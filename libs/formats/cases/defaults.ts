import { check, type Checked, Defaults, type Expected, type Limits } from '#contracts';
import { record } from './forms.ts';
import { expectations } from './short-forms.ts';
import { checkStorable } from './storable.ts';

/** A test set's `defaults`, which may use the same short forms as a case. */
export function readDefaults(written: unknown, limits: Limits): Checked<Expected> {
  const { problem } = checkStorable(written, limits);
  if (problem) return { ok: false, reasons: [problem] };
  const read = check(Defaults, record({ expected: expectations })(written) ?? {});
  return read.ok ? { ok: true, value: read.value.expected } : read;
}
