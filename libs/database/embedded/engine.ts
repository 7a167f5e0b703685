import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Storage, ThreadRequest } from './thread.ts';

/** The thread that PGlite runs in, from its start to its exit. A restart makes a new one. */
export class Engine {
  private readonly thread: Worker;
  private readonly waiting: { resolve(reply: Uint8Array): void; reject(error: Error): void }[] = [];
  private failure?: Error;
  private exited = false;

  constructor(storage: Storage) {
    this.thread = new Worker(createRequire(import.meta.url).resolve('#embedded-thread'), {
      workerData: storage,
      execArgv: [],
    });
    this.thread.on('message', (reply: Uint8Array) => this.waiting.shift()?.resolve(reply));
    this.thread.on('error', (error: Error) => (this.failure = error));
    this.thread.on('exit', () => {
      this.exited = true;
      for (const request of this.waiting.splice(0)) request.reject(this.whyStopped());
    });
  }

  get hasStopped(): boolean {
    return this.exited;
  }

  /** Bytes are moved to the thread, and cannot be used afterwards. */
  ask(request: ThreadRequest): Promise<Uint8Array> {
    if (this.exited) return Promise.reject(this.whyStopped());
    this.thread.postMessage(request, typeof request === 'string' ? [] : [request.buffer]);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  async close(): Promise<void> {
    if (!this.exited) await this.ask('close').finally(() => this.thread.terminate());
  }

  private whyStopped(): Error {
    return this.failure ?? new Error('The embedded database stopped. Its disk may be full.');
  }
}
