import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Cost, measure } from '../measure.ts';
import { Provider } from '../provider.ts';
import { casesOf, checkResult, type Load } from '../workload.ts';
import { evalite } from './evalite.ts';
import type { Peer } from './peer.ts';
import { promptfoo } from './promptfoo.ts';

export type PeerCost = Cost & { name: string };

const PEERS = [promptfoo, evalite];
const OLDEST_NODE = '22.22';

/** promptfoo calls home even with its telemetry off, so the peers run only in a namespace without a network. */
export class Peers {
  private constructor(
    private readonly folder: string,
    private readonly home: string,
    private readonly provider: Provider,
  ) {}

  static async open(folder: string, home: string): Promise<Peers> {
    if (process.versions.node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) < 0)
      throw new Error(`The peers need Node ${OLDEST_NODE}. Use --no-peers to do without them.`);
    const provider = await Provider.start({ isolated: true }).catch((cause: unknown) => {
      throw new Error('No network namespace could be made, so the peers will not run. Use --no-peers.', { cause });
    });
    mkdirSync(home);
    return new Peers(folder, home, provider);
  }

  install(): void {
    const wanted = PEERS.flatMap(({ packages }) => Object.entries(packages));
    if (wanted.every(([name, version]) => `${this.versionOf(name)}.`.startsWith(`${version}.`))) return;
    const packages = wanted.map(([name, version]) => `${name}@${version}`);
    const args = ['install', '--prefix', this.folder, '--ignore-scripts', '--no-audit', '--no-fund', ...packages];
    execFileSync('npm', args, { stdio: ['ignore', process.stderr, process.stderr] });
  }

  async run(load: Load): Promise<PeerCost[]> {
    const costs: PeerCost[] = [];
    for (const peer of PEERS) {
      // Inside the folder with node_modules, so that the peer's files can import from it.
      const cwd = mkdtempSync(join(this.folder, 'run-'));
      costs.push(await this.runIn(cwd, peer, load).finally(() => rmSync(cwd, { recursive: true })));
    }
    return costs;
  }

  close(): void {
    this.provider.close();
  }

  private async runIn(cwd: string, peer: Peer, load: Load): Promise<PeerCost> {
    const { provider, home } = this;
    for (const [name, text] of Object.entries(peer.files(casesOf(load.cases), load)))
      writeFileSync(join(cwd, name), text);
    const env = {
      PATH: process.env.PATH,
      HOME: home,
      NO_COLOR: '1',
      NODE_COMPILE_CACHE: join(home, 'cache'),
      OPENAI_API_KEY: 'fake',
      OPENAI_BASE_URL: provider.baseUrl,
      ...peer.env?.(load),
    };
    const script = join(this.folder, 'node_modules', peer.script);
    const command = [...provider.inNamespace, process.execPath, script, ...peer.args(load)];
    const cost = await provider.serve(load, () => measure(command, { cwd, env, exitCodes: peer.exitCodes }));
    const { passed, failed } = peer.counts(cost.output, cwd);
    checkResult({ state: 'completed', counts: { total: passed + failed, passed, failed } }, load.cases);
    return { ...cost, name: peer.name };
  }

  private versionOf(name: string): string {
    const file = join(this.folder, 'node_modules', name, 'package.json');
    return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as { version: string }).version : '';
  }
}
