import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { EtterprovError } from '#contracts';
import { type Prose, proseReaderFor } from '#formats';
import { Semaphore } from '../capabilities/index.ts';
import { Configuration } from '../setup/index.ts';
import type { ThreadReply, ThreadRequest } from './thread.ts';

const AT_ONCE = 2;
const HEAP_MB = 1024;
const LONGEST_MS = 120_000;

/** Reads each document in a thread of its own, so that a long one stalls nobody and a bad one ends only that. */
@Injectable()
export class DocumentReader implements OnModuleDestroy {
  private readonly turns = new Semaphore(AT_ONCE);
  private readonly closing = new AbortController();

  constructor(private readonly configuration: Configuration) {}

  async read(bytes: Uint8Array, filename: string): Promise<Prose> {
    // The wrong type of file need not wait for a turn.
    proseReaderFor(filename);
    await this.turns.take(this.closing.signal);
    this.closing.signal.throwIfAborted();
    try {
      const reply = await this.ask({ bytes, filename, limits: this.configuration.settings.limits });
      if ('prose' in reply) return reply.prose;
      throw new EtterprovError(reply.refusal.code, reply.refusal.params, reply.refusal.reasons);
    } finally {
      this.turns.give();
    }
  }

  onModuleDestroy(): void {
    this.closing.abort();
  }

  private async ask(workerData: ThreadRequest): Promise<ThreadReply> {
    const file = createRequire(import.meta.url).resolve('#document-thread');
    const worker = new Worker(file, { workerData, execArgv: [], resourceLimits: { maxOldGenerationSizeMb: HEAP_MB } });
    // One that is being ended may still fail, and an error with no listener would end the process.
    worker.on('error', () => {});
    const deadline = AbortSignal.timeout(LONGEST_MS);
    try {
      const signal = AbortSignal.any([deadline, this.closing.signal]);
      return (await once(worker, 'message', { signal }))[0] as ThreadReply;
    } catch (error) {
      if (!deadline.aborted && (error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      throw new EtterprovError('unreadable-document', {}, [{ code: 'documents.unreadable.too-costly' }]);
    } finally {
      void worker.terminate();
    }
  }
}
