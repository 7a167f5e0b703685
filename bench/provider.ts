import assert from 'node:assert/strict';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { built } from './measure.ts';
import type { Greeting, Traffic } from './provider-process.ts';
import type { Conditions, Load } from './workload.ts';

const NEW_NAMESPACE = ['unshare', '--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

export class Provider {
  private constructor(
    private readonly child: ChildProcess,
    readonly baseUrl: string,
  ) {}

  /** An isolated one has a network namespace with only loopback, which other programs can join. */
  static async start({ isolated = false } = {}): Promise<Provider> {
    const [command, ...args] = [...(isolated ? NEW_NAMESPACE : []), process.execPath, built('provider-process.js')];
    const child = spawn(command, args, { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
    child.on('exit', (code) => {
      if (!child.killed) child.emit('error', new Error(`The fake provider exited with code ${code}.`));
    });
    const [{ baseUrl, interfaces }] = (await once(child, 'message')) as [Greeting];
    if (isolated) assert.deepEqual(interfaces, ['lo']);
    return new Provider(child, baseUrl);
  }

  /** What to put before a command for it to run in this provider's namespace. */
  get inNamespace(): string[] {
    return ['nsenter', `--target=${this.child.pid}`, '--user', '--net', '--preserve-credentials'];
  }

  /** Throws unless the work makes one answer call and one judge call for each case. */
  async serve<Result extends object>(
    { cases, ...conditions }: Load,
    work: () => Promise<Result>,
  ): Promise<Result & { traffic: Traffic }> {
    await this.reset({ distinct: true, ...conditions });
    const result = await work();
    const traffic = await this.reset({});
    assert.deepEqual({ answers: traffic.answers, verdicts: traffic.verdicts }, { answers: cases, verdicts: cases });
    return { ...result, traffic };
  }

  /** The calls that the work makes, where the same question gets the same answer. */
  async count(work: () => Promise<unknown>): Promise<Traffic> {
    await this.reset({});
    await work();
    return this.reset({});
  }

  close(): void {
    this.child.kill();
  }

  private async reset(conditions: Conditions): Promise<Traffic> {
    this.child.send(conditions);
    return ((await once(this.child, 'message')) as [Traffic])[0];
  }
}
