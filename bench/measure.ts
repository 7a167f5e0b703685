import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { quantile } from 'simple-statistics';

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  peakMiB: number;
}

const TICKS_A_SECOND = 100;

/** Runs a program from its start to its exit. Processor time and memory include the processes that it starts. */
export async function measure(
  [command = '', ...args]: string[],
  { exitCodes = [0], ...options }: Pick<SpawnOptions, 'env' | 'cwd'> & { exitCodes?: number[] },
): Promise<Cost & { output: string }> {
  const [start, cpuBefore] = [performance.now(), cpuOfEndedChildren()];
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  let peakKiB = 0;
  const sampling = setInterval(() => (peakKiB = Math.max(peakKiB, peakKiBOf(String(child.pid)))), 50);
  const ending = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const [output, errors] = await ending.finally(() => clearInterval(sampling));
  const seconds = (performance.now() - start) / 1000;

  if (!exitCodes.includes(child.exitCode ?? -1))
    throw new Error(`${args.join(' ')} exited with ${child.exitCode}:\n${output.slice(-2000)}\n${errors.slice(-2000)}`);
  return { seconds, cpuSeconds: cpuOfEndedChildren() - cpuBefore, peakMiB: peakKiB / 1024, output };
}

/** `cutime` and `cstime` in proc(5). */
function cpuOfEndedChildren(): number {
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(') ')[1]?.split(' ').slice(13) ?? [];
  return (Number(user) + Number(system)) / TICKS_A_SECOND;
}

export function peakKiBOf(pid: string): number {
  try {
    const own = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
    const children: string[] = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    return children.reduce((sum, child) => sum + peakKiBOf(child), own);
  } catch {
    // The process has just ended.
    return 0;
  }
}

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The 95th percentile of the work's time, after one untimed call. */
export async function p95(samples: number, work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length <= samples) times.push(await milliseconds(work));
  return quantile(times.slice(1), 0.95);
}

export async function ended<Job extends { endedAt: unknown }>(read: () => Promise<Job>): Promise<Job> {
  for (;;) {
    const job = await read();
    if (job.endedAt) return job;
    await delay(50);
  }
}

export async function until(isTrue: () => Promise<boolean>): Promise<void> {
  while (!(await isTrue())) await delay(20);
}

export function built(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}
