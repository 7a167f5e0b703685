import { isFinal, type RunState } from '#contracts';
import { poll } from '../setup/index.ts';

export interface WaitOptions<Value> {
  /** Gives what there is when the time is up. No limit by default. */
  timeoutMs?: number;
  onProgress?: (value: Value) => void;
}

const LONGEST_PAUSE_MS = 200;

/** Long enough for attempts in flight to settle, so that what a cancel returns is as a rule final. */
export const AFTER_CANCELLING = { timeoutMs: 5000 };

/** `ended` cuts a pause short, where this process has seen the end. */
export async function untilFinal<Value extends { state: RunState }>(
  read: () => Promise<Value>,
  { timeoutMs = Infinity, onProgress }: WaitOptions<Value>,
  ended?: AbortSignal,
): Promise<Value> {
  const deadline = performance.now() + timeoutMs;
  const readFinal = async (): Promise<Value | false> => {
    const value = await read();
    onProgress?.(value);
    return (isFinal(value.state) || performance.now() >= deadline) && value;
  };
  return (ended && (await poll(readFinal, LONGEST_PAUSE_MS, ended))) ?? poll(readFinal, LONGEST_PAUSE_MS);
}
