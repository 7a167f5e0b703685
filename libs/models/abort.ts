// Hundreds of calls share a signal. One listener serves them all, where one each would set off Node's leak warning.
// The callbacks are in a list, since a long-lived Set holds on to what was deleted until the next full collection.
const watchers = new WeakMap<AbortSignal, { callbacks: (() => void)[]; notify: () => void }>();

/** Calls back when any of the signals aborts, until the function that it returns is called. */
export function onAbort(signals: AbortSignal[], callback: () => void): () => void {
  for (const signal of signals) watch(signal, callback);
  return () => {
    for (const signal of signals) unwatch(signal, callback);
  };
}

function watch(signal: AbortSignal, callback: () => void): void {
  const watcher = watchers.get(signal);
  if (watcher) return void watcher.callbacks.push(callback);
  const callbacks = [callback];
  const notify = (): void => [...callbacks].forEach((each) => each());
  watchers.set(signal, { callbacks, notify });
  signal.addEventListener('abort', notify);
}

function unwatch(signal: AbortSignal, callback: () => void): void {
  const watcher = watchers.get(signal);
  if (!watcher?.callbacks.includes(callback)) return;
  watcher.callbacks.splice(watcher.callbacks.indexOf(callback), 1);
  if (watcher.callbacks.length > 0) return;
  watchers.delete(signal);
  signal.removeEventListener('abort', watcher.notify);
}

export function anyAborted(signals: AbortSignal[]): boolean {
  return signals.some((signal) => signal.aborted);
}

/** Ends early, without throwing, when a signal aborts. */
export async function wait(ms: number, signals: AbortSignal[]): Promise<void> {
  if (anyAborted(signals)) return;
  await new Promise<void>((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      release();
      resolve();
    };
    const timer = setTimeout(finish, ms);
    const release = onAbort(signals, finish);
  });
}
