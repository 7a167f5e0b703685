import { setTimeout } from 'node:timers/promises';
import { WATCHED } from './instances.js';

const FINAL = `state IN ('completed', 'failed', 'interrupted', 'cancelled')`;
const OF_USERS = `tenant <> '${WATCHED}'`;
const ms = (time) => `extract(epoch FROM ${time})::float8 * 1000`;

/** The database writes down each change of lease and each run's end as it happens, by its own clock. */
const LOGBOOK = `
  CREATE TABLE lease_changes (seq serial, evaluation uuid, process text, is_claim boolean, at float8);
  CREATE TABLE run_endings (run uuid, at float8);
  CREATE FUNCTION log_lease() RETURNS trigger SECURITY DEFINER LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO public.lease_changes (evaluation, process, is_claim, at)
    VALUES (NEW.id, current_setting('application_name'), NEW.lease_id IS NOT NULL, ${ms('clock_timestamp()')});
    RETURN NULL;
  END $$;
  CREATE FUNCTION log_ending() RETURNS trigger SECURITY DEFINER LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO public.run_endings VALUES (NEW.id, ${ms('clock_timestamp()')});
    RETURN NULL;
  END $$;
  CREATE TRIGGER witness AFTER UPDATE ON etterprov.evaluations
    FOR EACH ROW WHEN (OLD.lease_id IS DISTINCT FROM NEW.lease_id) EXECUTE FUNCTION log_lease();
  CREATE TRIGGER witness AFTER UPDATE ON etterprov.runs
    FOR EACH ROW WHEN (NEW.${FINAL}) EXECUTE FUNCTION log_ending()`;

/** The time in which one process held one evaluation. `until` is null while it still does. */
const TERMS = `
  SELECT process, at AS since, until, "wasTaken", runs.id AS run, test_set AS job, ${FINAL} AS "hasEnded" FROM (
    SELECT *, lead(at) OVER later AS until, coalesce(lead(is_claim) OVER later, false) AS "wasTaken"
    FROM lease_changes WINDOW later AS (PARTITION BY evaluation ORDER BY seq)
  ) AS changes JOIN etterprov.runs ON evaluation_id = evaluation WHERE is_claim AND ${OF_USERS}`;

const rowsOfRun = (table) =>
  `(SELECT string_agg(each::text, '' ORDER BY position, repetition) FROM etterprov.${table} AS each WHERE run_id = runs.id)`;
const DIGEST = `md5(concat(runs::text, ${['attempts', 'answers', 'attempt_texts'].map(rowsOfRun).join(', ')}))`;

/** Reads the tables directly, and through none of the code under test. */
export class Witness {
  firstDigests = {};
  seenHeads = new Set();
  isDone = false;

  constructor(postgres) {
    this.rows = (text, values) => postgres.rows(text, values);
  }

  install() {
    return this.rows(LOGBOOK);
  }

  async watch() {
    for (; !this.isDone; await setTimeout(250)) {
      const fresh = await this.rows(
        `SELECT id, ${DIGEST} AS digest FROM etterprov.runs WHERE ${FINAL} AND ${OF_USERS} AND id <> ALL($1)`,
        [Object.keys(this.firstDigests)],
      );
      for (const { id, digest } of fresh) this.firstDigests[id] = digest;
      const heads = await this.rows(
        'SELECT DISTINCT ON (tenant) hash FROM etterprov.audit_log ORDER BY tenant, seq DESC',
      );
      for (const { hash } of heads) this.seenHeads.add(hash);
    }
  }

  async isOutboxEmpty() {
    return (await this.rows('SELECT FROM etterprov.outbox WHERE due_at IS NOT NULL')).length === 0;
  }

  terms() {
    return this.rows(`${TERMS} ORDER BY since`);
  }

  async onWatch() {
    const { rows } = this;
    return {
      answers: await rows(`SELECT exchange ->> 'id' AS id, outcome FROM etterprov.live_answers`),
      counted: (
        await rows('SELECT sum(passed)::int AS passed, sum(failed)::int AS failed FROM etterprov.live_days')
      )[0],
      alarms: (await rows('SELECT kind FROM etterprov.alarms')).map(({ kind }) => kind),
      rounds: await rows(
        `SELECT ${ms('due_at')} AS "dueAt", ended_at IS NOT NULL AS "hasEnded",
           (SELECT count(*)::int FROM etterprov.runs WHERE series_id = round.id AND state = 'completed') AS runs
         FROM etterprov.watch_rounds AS round ORDER BY due_at`,
      ),
    };
  }

  async testify() {
    const { rows, firstDigests } = this;
    const marks = await rows(
      `SELECT DISTINCT (regexp_matches(body::text, 'call-(\\d+)-end', 'g'))[1]::int AS id
       FROM (SELECT body FROM etterprov.answers UNION ALL SELECT body FROM etterprov.attempt_texts) AS texts`,
    );
    const audit = await rows(
      `SELECT tenant, seq, at, actor, action, subject, reason, details, previous, hash
       FROM etterprov.audit_log ORDER BY tenant, seq`,
    );
    const versions = await rows(
      `SELECT concat_ws(' ', tenant, service, version) AS name FROM etterprov.service_versions WHERE ${OF_USERS}`,
    );
    // From what the events tell of, and not from the outbox.
    const events = await rows(
      `SELECT concat_ws(' ', tenant, 'run-finished', id) AS name FROM etterprov.runs WHERE ${FINAL} UNION ALL
       SELECT concat_ws(' ', tenant, 'version-published', service, version) FROM etterprov.service_versions UNION ALL
       SELECT concat_ws(' ', tenant, 'alarm-raised', id) FROM etterprov.alarms`,
    );
    return {
      firstDigests,
      watch: await this.onWatch(),
      events: events.map(({ name }) => name),
      seenHeads: [...this.seenHeads],
      keptCalls: marks.map(({ id }) => id),
      audit: audit.map((entry) => ({ ...entry, at: entry.at.toISOString() })),
      versions: versions.map(({ name }) => name),
      terms: await this.terms(),
      runs: await rows(
        `SELECT id, test_set AS job, state, stop->>'reason' AS stop, derived_from AS "derivedFrom",
           progress->'counts' AS counts, progress->'usage' AS usage, ${DIGEST} AS digest,
           (SELECT min(at) FROM run_endings WHERE run = id) AS "endedAt",
           (SELECT coalesce(json_agg(json_build_array(position, repetition, outcome)), '[]')
            FROM etterprov.attempts WHERE run_id = id) AS attempts
         FROM etterprov.runs WHERE ${OF_USERS} ORDER BY seq`,
      ),
      books: await rows(
        `SELECT tenant, service, purpose, sum(calls)::int AS calls, sum(input_tokens)::int AS input,
           sum(output_tokens)::int AS output, sum(amount)::float8 AS amount
         FROM etterprov.spending GROUP BY tenant, service, purpose`,
      ),
      totals: await rows('SELECT tenant, sum(amount)::float8 AS amount FROM etterprov.monthly_totals GROUP BY tenant'),
    };
  }
}
