import type { Metric, PeriodReport } from '#contracts';
import { explain, formatInterval, formatNumber, formatShare, type Language, type MessageCode, UNKNOWN } from '#i18n';
import { daysIn, releaseOf } from '#rules';
import { type Words, wordsIn } from '../exports/sheet.ts';
import { type Content, facts, html, table } from './html.ts';
import { inUtc } from './page.ts';
import { withdrawalNotice } from './withdrawal.ts';

type Item<List extends 'versions' | 'watch' | 'alarms'> = PeriodReport[List][number];
type Within<Code, Prefix extends string> = Code extends `period.${Prefix}.${infer Key}` ? Key : never;
type Section = Within<MessageCode, 'section'>;
type Column = Within<MessageCode, 'column'>;

const RATE = ['rate', 'interval', 'scored', 'missing'] as const;

const verbatim = (text?: string | null): Content => text && html`<span class="verbatim">${text}</span>`;

/** What went wrong comes first, and the long lists of figures last. */
export class PeriodSections {
  private readonly t: Words;

  constructor(
    private readonly language: Language,
    private readonly report: PeriodReport,
  ) {
    this.t = wordsIn(language);
  }

  summary(): string[] {
    const { t, report, language } = this;
    const { inUse, alarms, tests, live, unwatched } = report;
    const versions = [...new Set(inUse.flatMap(({ version }) => version ?? []))];
    const { n, missing, estimate } = live.pass;
    const rate = { n, missing, rate: formatShare(language, estimate), interval: formatInterval(language, live.pass) };
    const open = alarms.filter(({ acknowledgement }) => !acknowledgement).length;
    const days = unwatched.reduce((sum, each) => sum + daysIn(each), 0);
    const isSimulated = [...tests, ...live.days, ...alarms].some(({ simulated }) => simulated);
    return [
      ...(isSimulated ? [t('period.summary.simulated')] : []),
      versions.length > 0
        ? t('period.summary.versions', { versions: versions.map((each) => this.versionName(each)).join(', ') })
        : t('period.summary.no-version'),
      t('period.summary.alarms', { alarms: alarms.length, open }),
      t('period.summary.unwatched', { days, total: daysIn(report) }),
      t('period.summary.tests', { results: tests.length }),
      n > 0 ? t('period.summary.live', rate) : t('period.none.live'),
    ];
  }

  all(): Content {
    const { t, report } = this;
    const { inUse, versions, watch, alarms, tests, live, unwatched } = report;
    const isOfModel = ({ kind }: Item<'alarms'>): boolean => kind === 'model-changed';
    return [
      html`<div class="box">
          <ul>
            ${this.summary().map((line) => html`<li>${line}</li>`)}
          </ul>
        </div>
        <p class="subtle">${t('period.covers', { until: this.time(report.until) })}</p>`,
      this.section(
        'alarms',
        alarms.filter((each) => !isOfModel(each)).map((each) => this.alarm(each)),
      ),
      this.section(
        'models',
        alarms.filter(isOfModel).map((each) => this.alarm(each)),
      ),
      this.table(
        'in-use',
        ['version', 'from', 'to'],
        inUse.map(({ version, from, until }) => [
          version === null ? t('period.no-version') : this.versionName(version),
          this.time(from),
          this.time(until),
        ]),
      ),
      this.section(
        'versions',
        versions.map((each) => this.version(each)),
      ),
      this.section(
        'watch',
        watch.map((each) => this.watchChange(each)),
      ),
      this.table(
        'unwatched',
        ['from', 'to', 'days'],
        unwatched.map((each) => [each.from, each.to, daysIn(each)]),
      ),
      this.table(
        'tests',
        ['time', 'test-set', 'version', ...RATE],
        tests.map(({ at, testSet, version, pass, simulated }) => [
          this.marked(at.slice(0, 16).replace('T', ' '), simulated),
          testSet,
          version,
          ...this.rate(pass),
        ]),
      ),
      this.table(
        'live',
        ['day', ...RATE],
        live.days.map(({ day, pass, simulated }) => [this.marked(day, simulated), ...this.rate(pass)]),
      ),
      html`<p class="subtle">${t('period.limits')}</p>`,
    ];
  }

  private alarm(alarm: Item<'alarms'>): Content {
    const { t, language } = this;
    const { message, reasons, acknowledgement: seen, endedAt } = alarm;
    return html`<div class="box ${seen ? 'doubtful' : 'bad'}">
      <h3>${this.marked(explain(language, message), alarm.simulated)}</h3>
      ${reasons.map((reason) => html`<p>${explain(language, reason)}</p>`)}
      ${facts([
        [t('period.fact.since'), this.time(alarm.since)],
        [t('period.fact.raised'), this.time(alarm.raisedAt)],
        [
          t('period.fact.ended'),
          alarm.kind !== 'model-changed' && (endedAt ? this.time(endedAt) : t('period.not-over')),
        ],
        [t('period.fact.acknowledged'), seen ? `${seen.by}, ${this.time(seen.at)}` : t('period.by-nobody')],
        [t('audit.column.reason'), verbatim(seen?.reason)],
      ])}
    </div>`;
  }

  private version(version: Item<'versions'>): Content {
    const { t } = this;
    return html`<h3>${t('period.column.version')} ${this.versionName(version.version)}</h3>
      ${version.withdrawal && withdrawalNotice(this.language, version.withdrawal)}
      <p>${t(releaseOf(version))}</p>
      ${facts([
        [t(version.recorded ? 'evidence.fact.recorded-by' : 'evidence.fact.published-by'), version.publishedBy],
        [t('evidence.fact.published'), this.time(version.publishedAt)],
        [t('evidence.fact.override'), verbatim(version.override?.reason)],
        [t('evidence.fact.spec-hash'), html`<code>${version.specHash}</code>`],
      ])}`;
  }

  private watchChange({ at, by, reason, schedule, timeZone, live }: Item<'watch'>): Content {
    const { t, language } = this;
    const shares = live && { share: formatShare(language, live.share), min: formatShare(language, live.min) };
    return html`<h3>${this.time(at)}</h3>
      ${facts([
        [t('period.fact.changed-by'), by],
        [t('audit.column.reason'), verbatim(reason)],
        [t('period.section.tests'), schedule ? html`<code>${schedule}</code> (${timeZone})` : t('period.off')],
        [t('period.section.live'), shares ? t('period.live-settings', shares) : t('period.off')],
        [t('period.fact.checks'), live && html`<code>${live.expected.join(', ')}</code>`],
      ])}`;
  }

  private section(name: Section, items: Content[]): Content {
    return html`<h2>${this.t(`period.section.${name}`)}</h2>
      ${items.length > 0 ? items : html`<p>${this.t(`period.none.${name}`)}</p>`}`;
  }

  private table(name: Section, columns: Column[], rows: Content[][]): Content {
    const headings = columns.map((column) => this.t(`period.column.${column}`));
    return this.section(name, rows.length > 0 ? [table(this.t(`period.section.${name}`), headings, rows)] : []);
  }

  private rate(pass: Metric): Content[] {
    const { language } = this;
    const interval = pass.n > 0 ? formatInterval(language, pass) : UNKNOWN;
    return [
      formatShare(language, pass.estimate),
      interval,
      formatNumber(language, pass.n),
      formatNumber(language, pass.missing),
    ];
  }

  private versionName(number: number): string {
    const { withdrawal } = this.report.versions.find(({ version }) => version === number) ?? {};
    return withdrawal ? this.t('statements.withdrawn', { name: number }) : String(number);
  }

  private marked(name: string, isSimulated: boolean): string {
    return isSimulated ? this.t('period.simulated', { name }) : name;
  }

  private time(time: string): string {
    return inUtc(this.language, time);
  }
}
