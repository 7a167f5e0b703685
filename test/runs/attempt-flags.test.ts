import { PGlite } from '@electric-sql/pglite';
import { migrations } from '#migrations';
import { slowTest } from '../support/exhaustive.ts';

const RESULTS = [
  { scores: [{ status: 'scored', disputed: true }], servedModels: ['a\0b'] },
  { scores: [{ status: 'pending' }] },
  { scores: [{ status: 'scored' }], servedModels: ['"disputed":true,"status":"pending"\0'] },
];

slowTest('older attempts get their flags, also where they hold NUL and the migrating role sees no tenant', async () => {
  const database = await PGlite.create();
  const flagging = migrations.findIndex(({ name }) => name.startsWith('AttemptFlags'));
  const apply = (some) => database.exec(some.flatMap((Migration) => new Migration().sql).join(';'));
  try {
    await database.exec(
      'CREATE ROLE owner; CREATE SCHEMA owner AUTHORIZATION owner; SET ROLE owner; SET search_path = owner',
    );
    await apply(migrations.slice(0, flagging));
    await database.exec(`SET etterprov.tenant = 'one'`);
    await database.query(
      `INSERT INTO attempts (run_id, position, repetition, outcome, judges, metrics, result)
       SELECT gen_random_uuid(), place, 1, 'passed', '', '{}', result::json
       FROM unnest($1::text[]) WITH ORDINALITY AS given (result, place)`,
      [RESULTS.map((result) => JSON.stringify(result))],
    );
    await database.exec('RESET etterprov.tenant');
    await apply([migrations[flagging]]);
    expect((await database.query('SELECT FROM attempts')).rows).toEqual([]);

    await database.exec(`SET etterprov.tenant = 'one'; SET enable_seqscan = off`);
    expect((await database.query('SELECT disputed, pending FROM attempts ORDER BY position')).rows).toEqual([
      { disputed: true, pending: false },
      { disputed: false, pending: true },
      { disputed: false, pending: false },
    ]);
    const plan = await database.query('EXPLAIN SELECT FROM attempts WHERE disputed ORDER BY run_id, position');
    expect(JSON.stringify(plan.rows)).toContain('attempts_run_id_position_repetition_idx');
  } finally {
    await database.close();
  }
});
