import type { ColumnMeaning, ImportFormat } from '#contracts';
import { translate } from '#i18n';
import type { Analysis } from '../analysis.ts';
import { isRecord } from '../cases/entry.ts';
import { fold } from '../cases/words.ts';
import type { Field } from '../columns/columns.ts';
import { meaningOf } from '../columns/headings.ts';
import { RowCase } from '../columns/row.ts';
import { isAbsent, listIn, listOf, structureIn, textOf } from '../columns/values.ts';
import type { Layout } from './layout.ts';

/**
 * What a tool's field is: a column, what the service gave or retrieved in an earlier run, that run's faithfulness score,
 * the calls that it should make, a scale to judge by, or an expectation with no counterpart here.
 */
type Role = ColumnMeaning | 'ready' | 'retrieved' | (typeof READ_HERE)[number];

const READ_HERE = ['faithfulness', 'calls', 'scale', 'lost'] as const;
const isReadHere = (role?: Role): role is (typeof READ_HERE)[number] => READ_HERE.some((each) => each === role);

interface Tool {
  format: ImportFormat;
  roles: Record<string, Role>;
  /** Undoes what is particular to the way that the tool writes a value. */
  plainValue?: (name: string, value: unknown, inTable: boolean) => unknown;
}

/** The layout of a tool that keeps a question, its right answer and a run's results side by side in one flat sample. */
export function samplesOf({ format, roles, plainValue = (_, value) => value }: Tool): Layout {
  const roleByName = new Map(Object.entries(roles).map(([name, role]) => [fold(name), role]));
  const roleOf = (name: string): Role | undefined => roleByName.get(fold(name));
  const isColumn = (name: string): boolean => !isReadHere(roleOf(name));

  return {
    format,
    scorer: 'warn',
    defines: (heading) => !isColumn(heading),
    guess(name) {
      const role = roleOf(name) ?? meaningOf(name);
      if (role === 'retrieved') return 'context';
      return role === 'ready' || isReadHere(role) ? 'ignore' : role;
    },
    read(sample, at, setting) {
      const fields = Object.entries(sample).map(([name, value]): Field => [
        name,
        plainValue(name, value, setting.inTable),
      ]);
      // What an earlier run retrieved may be wrong, so it stands in only where nobody has given the right passages.
      const hasOwn = fields.some(
        ([name, value]) => (roleOf(name) ?? meaningOf(name)) === 'context' && !isAbsent(value),
      );
      const row = new RowCase(
        fields.flatMap(([name, value]): Field[] =>
          isColumn(name) ? [[name, hasOwn && roleOf(name) === 'retrieved' ? undefined : value]] : [],
        ),
        at,
        setting,
      );
      for (const [name, value] of fields) {
        const role = roleOf(name);
        if (role === 'calls') keepCalls(name, listIn(value), row);
        else if (isAbsent(value)) continue;
        else if (role === 'faithfulness') keepFaithfulness(row, setting.analysis);
        else if (role === 'scale') keepScale(name, structureIn(value), row, setting.analysis);
        else if (role === 'lost') row.drop('kind', name);
        else if (role === 'ready' && setting.columns.meaningOf(name) === 'ignore')
          setting.analysis.warnings.addOnce({ code: 'files.warning.ready-answer', at: { ...at, column: name } });
      }
      return [row.entry()];
    },
  };
}

/** An empty list forbids every call, which a case can only do by name. */
function keepCalls(column: string, written: unknown, row: RowCase): void {
  if (Array.isArray(written) && written.length === 0) row.drop('value', `${column}: []`, column);
  for (const call of listOf(written)) {
    const { name, args, input_parameters, inputParameters, output } = isRecord(call) ? call : { name: call };
    const given = args ?? input_parameters ?? inputParameters ?? {};
    const isCall = typeof name === 'string' && /^[^\s[{]+$/.test(name) && isRecord(given);
    const dropReason = isCall
      ? row.checks.tools({ called: [{ name, ...(Object.keys(given).length > 0 && { arguments: given }) }] })
      : 'value';
    if (dropReason) row.drop(dropReason, call, column);
    if (!isAbsent(output)) row.drop('part', { output }, column);
  }
}

function keepFaithfulness(row: RowCase, { warnings }: Analysis): void {
  row.checks.set({ faithful: true });
  warnings.addOnce({ code: 'files.warning.every-claim', at: row.at });
}

/** Ragas describes each score, as `score1_description`, and has no pass mark. The two best pass, or the best of two. */
function keepScale(column: string, written: unknown, row: RowCase, { warnings }: Analysis): void {
  const levels = Object.entries(isRecord(written) ? written : {}).map(([key, text]) => {
    return { score: Number(/^score(\d+)_description$/.exec(key)?.[1]), text: textOf(text) };
  });
  levels.sort((a, b) => a.score - b.score);
  const lowest = levels.at(levels.length > 2 ? -2 : -1);
  if (!lowest || levels.length < 2 || levels.some(({ score }) => Number.isNaN(score))) return row.drop('kind', column);
  const scale = levels.map(({ score, text }) => `${score}: ${text}`).join(' ');
  const dropReason = row.checks.append('criteria', translate('en', 'files.scale', { min: lowest.score, scale }));
  if (dropReason) row.drop(dropReason, column);
  else warnings.addOnce({ code: 'files.warning.scale', at: { ...row.at, column } });
}
