import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Provider } from './provider.ts';
import type { Row } from './report.ts';
import { embeddedStore, serverStore, type Store } from './stores.ts';

export type Scenario = (bench: Bench) => Promise<Row[]>;

export interface Settings {
  shrink: number;
  databaseUrl?: string;
  keep?: boolean;
}

/** What the scenarios share. */
export class Bench {
  readonly folder = mkdtempSync(join(tmpdir(), 'etterprov-bench-'));
  /** The embedded database, and a server's if there is one. */
  readonly stores: Store[] = [];
  private readonly made: Store[] = [];
  private names = 0;

  constructor(
    private readonly settings: Settings,
    readonly provider: Provider,
  ) {}

  async open(): Promise<void> {
    this.stores.push(embeddedStore(join(this.folder, 'data')));
    if (this.settings.databaseUrl) this.stores.push(await this.emptyStore());
  }

  /** On the server, if there is one. */
  async emptyStore(): Promise<Store> {
    const { databaseUrl } = this.settings;
    const store = databaseUrl ? await serverStore(databaseUrl) : embeddedStore(join(this.folder, this.newName()));
    this.made.push(store);
    return store;
  }

  /** How many cases to use where the full benchmark has so many. */
  size(full: number): number {
    return Math.max(20, Math.round(full / this.settings.shrink));
  }

  newName(): string {
    return `bench-${++this.names}`;
  }

  write(name: string, text: string): string {
    const path = join(this.folder, name);
    writeFileSync(path, text);
    return path;
  }

  async eachStore(rowsOf: (store: Store) => Promise<Row[]>): Promise<Row[]> {
    const rows: Row[] = [];
    for (const store of this.stores)
      rows.push(...(await rowsOf(store)).map((row) => ({ ...row, database: store.name })));
    return rows;
  }

  async close(): Promise<void> {
    this.provider.close();
    if (this.settings.keep) return console.error('Kept', this.folder, ...this.made.map(({ args }) => args[1]));
    for (const store of this.made) await store.remove?.();
    rmSync(this.folder, { recursive: true });
  }
}
