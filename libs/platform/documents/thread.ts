import { parentPort, workerData } from 'node:worker_threads';
import { EtterprovError, type Limits } from '#contracts';
import { type Prose, readProse } from '#formats';

export interface ThreadRequest {
  bytes: Uint8Array;
  filename: string;
  limits: Limits;
}

export type ThreadReply = { prose: Prose } | { refusal: Pick<EtterprovError, 'code' | 'params' | 'reasons'> };

const { bytes, filename, limits } = workerData as ThreadRequest;
const reply = await readProse(bytes, filename, limits).then(
  (prose): ThreadReply => ({ prose }),
  (error: unknown): ThreadReply => {
    if (!(error instanceof EtterprovError)) throw error;
    const { code, params, reasons } = error;
    return { refusal: { code, params, reasons } };
  },
);
parentPort?.postMessage(reply);
