import ts from 'typescript';
import { pathOf, placeOf } from './source.ts';

/** The tables of each feature. Only its own files name them. */
export const OWNERS = {
  'libs/database': ['tenants', 'unscrubbed'],
  'apps/server': ['sessions'],
  http: ['request_keys'],
  audit: ['audit_log'],
  webhooks: ['outbox'],
  'model-policy': ['model_releases', 'monthly_caps', 'monthly_totals', 'spending'],
  services: ['services', 'service_versions', 'specs'],
  rubrics: ['rubrics'],
  'test-sets': [
    'case_groups',
    'case_lists',
    'case_texts',
    'cases',
    'label_salts',
    'locked_questions',
    'test_set_versions',
    'test_sets',
    'unsaved_cases',
  ],
  runs: [
    'answers',
    'attempt_texts',
    'attempts',
    'carried_answers',
    'erased_answers',
    'evaluations',
    'late_scores',
    'runs',
    'series',
    'service_test_sets',
    'verdicts',
  ],
  proposals: ['proposal_task_items', 'proposal_tasks', 'proposals'],
  documents: ['document_passages', 'documents'],
  review: ['label_imports', 'labels', 'sampled_answers'],
  gates: ['case_acceptances', 'controls', 'gates', 'passed_runs'],
  evidence: ['evidence_files', 'signed_withdrawals', 'signing_keys'],
  optimiser: ['optimisation_reasons', 'optimisations', 'optimiser_services'],
  matrix: ['matrices', 'model_checks'],
  watching: ['alarms', 'live_answers', 'live_days', 'trace_parts', 'watch_rounds', 'watches'],
  retention: ['retention'],
};

function isForeign(table, node) {
  const [, feature, app] = /^(?:libs\/platform\/([^/]+)|(apps\/[^/]+))/.exec(pathOf(node));
  return !OWNERS[feature ?? app]?.includes(table);
}

/**
 * Where SQL names another feature's table. A word such as `cases` may also be a column or an alias, so the database is
 * asked: a table is what it misses once the word is changed.
 */
export async function trespassesInSql(schema, statements) {
  const found = new Set();
  const asked = new Set();
  const words = new RegExp(`\\b(${schema.tables.join('|')})\\b(?!\\.)`, 'g');
  for (const text of statements.flatMap(({ texts = [] }) => texts)) {
    let offset = 0;
    for (const [place, { text: piece, node: source }] of text.pieces.entries()) {
      // Whoever puts a table's bare name into a statement names it too, so an owner cannot hand the name out.
      const node = schema.tables.includes(piece) ? text.pieces[place - 1].node : source;
      for (const { 0: table, index } of piece.matchAll(words)) {
        const changed = `${String(text).slice(0, offset + index)}no_${String(text).slice(offset + index)}`;
        if (!isForeign(table, node) || asked.has(placeOf(node) + changed)) continue;
        asked.add(placeOf(node) + changed);
        const { error } = await schema.describe(changed);
        if (/^relation ".*" does not exist/.test(error)) found.add(`${pathOf(node)} names ${table}`);
      }
      offset += piece.length;
    }
  }
  return [...found];
}

/** Where another feature's entity is used as more than a type. */
export function trespassesByEntity({ nodes, declarationOf }, entities) {
  return entities.flatMap(({ node: entity, metadata: { name, tableName } }) =>
    nodes
      .filter((node) => ts.isIdentifier(node) && node.text === name && ts.isCallExpression(node.parent))
      .filter((node) => declarationOf(node) === entity && isForeign(tableName, node))
      .map((node) => `${pathOf(node)} names ${tableName}`),
  );
}
