import type { Report, ReportCheck, ReportSection } from './report.ts';

const ELEMENTS = { failed: 'failure', error: 'error', skipped: 'skipped' } as const;

/** XML 1.0 cannot hold these, not even as references. */
const ILLEGAL = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export async function* junitReport(report: Report): AsyncGenerator<string> {
  // Jenkins's schema allows `skipped` on a suite, and not on the root.
  const { skipped: _skipped, ...totals } = totalsOf(report);
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites${attributes({ name: 'Etterprov', ...totals })}>\n`;
  for (const section of report) {
    const { title, summary, notes = [], link, checks } = section;
    yield `  <testsuite${attributes({ name: title, ...totalsOf([section]) })}>\n`;
    for await (const check of checks) yield `    ${testCase(title, check)}\n`;
    yield `    <system-out>${lines([...summary, ...notes, ...(link ? [link.url] : [])])}</system-out>\n  </testsuite>\n`;
  }
  yield '</testsuites>\n';
}

function testCase(classname: string, { name, outcome, result, details, seconds = 0 }: ReportCheck): string {
  const start = `<testcase${attributes({ classname, name, time: seconds.toFixed(3) })}`;
  if (outcome === 'passed')
    return details.length > 0 ? `${start}><system-out>${lines(details)}</system-out></testcase>` : `${start}/>`;
  const element = ELEMENTS[outcome];
  return `${start}><${element}${attributes({ message: result })}>${lines(details)}</${element}></testcase>`;
}

function totalsOf(sections: ReportSection[]): Record<string, number> {
  const sum = (outcome: ReportCheck['outcome']): number =>
    sections.reduce((total, { counts }) => total + counts[outcome], 0);
  const [failures, errors, skipped] = [sum('failed'), sum('error'), sum('skipped')];
  return { tests: sum('passed') + failures + errors + skipped, failures, errors, skipped };
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escaped(String(value))}"`)
    .join('');
}

function lines(texts: string[]): string {
  return texts.map(escaped).join('\n');
}

function escaped(text: string): string {
  return text.replaceAll(ILLEGAL, '\ufffd').replaceAll(/[<>&"\t\n\r]/g, (symbol) => `&#${symbol.charCodeAt(0)};`);
}
