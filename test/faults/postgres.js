import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdirSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { freePort, until } from './support.js';

const DEBIAN = '/usr/lib/postgresql';

/** The signals that `pg_ctl stop` sends. After an immediate stop, the server recovers from its log. */
const SIGNAL_BY_MODE = { fast: 'SIGINT', immediate: 'SIGQUIT' };

/** A PostgreSQL server of the suite's own, with `fsync` on. */
export class Postgres {
  constructor(folder) {
    const home = join(folder, 'postgres');
    mkdirSync(home);
    // PostgreSQL refuses to run as root.
    const idOf = (flag) => Number(execFileSync('id', [flag, 'postgres']));
    const owner = process.getuid() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
    if (owner) chownSync(home, owner.uid, owner.gid);
    const programs = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
    const log = openSync(join(folder, 'postgres.log'), 'a');
    const env = { PATH: [process.env.PATH, ...programs].join(':'), PGDATA: 'data' };
    this.options = { ...owner, cwd: home, env, stdio: ['ignore', log, log] };
  }

  async create() {
    execFileSync('initdb', ['-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'], this.options);
    this.port = await freePort();
    this.pool = new pg.Pool({ connectionString: this.urlFor('postgres'), max: 3 }).on('error', () => {});
    await this.start();
    await this.rows('CREATE ROLE app LOGIN; GRANT CREATE ON DATABASE postgres TO app');
  }

  urlFor(role) {
    return `postgres://${role}@127.0.0.1:${this.port}/postgres`;
  }

  async start() {
    if (this.isClosed) return;
    const settings = ['-h', '127.0.0.1', '-p', String(this.port), '-k', '', '-c', 'fsync=on'];
    this.process = spawn('postgres', settings, this.options);
    this.ended = once(this.process, 'exit');
    await this.rows('SELECT');
  }

  stop(mode) {
    this.process?.kill(SIGNAL_BY_MODE[mode]);
    return this.ended;
  }

  close() {
    this.isClosed = true;
    return this.stop('immediate');
  }

  /** As the superuser, who sees every tenant. It waits out a restart. */
  async rows(text, values) {
    const ask = () =>
      this.pool.query(text, values).catch((error) => {
        if (error instanceof pg.DatabaseError && !error.code.startsWith('57P')) throw error;
      });
    return (await until('the database', ask)).rows;
  }
}
