import { type Calibration, Outcome, type RuleVerdict, type SignedCore } from '#contracts';
import { explain, formatNumber, inWords, type Language, type MessageCode, type MessageParams, translate } from '#i18n';
import { describeCalibration, describeRule, objectionTo, releaseOf, versionComparedWith, wordedNotice } from '#rules';
import { type Content, facts, html, table } from './html.ts';
import { outlineOfRun } from './outline.ts';
import { inUtc } from './page.ts';

const TONES: Record<RuleVerdict, string> = {
  pass: 'good',
  fail: 'bad',
  inconclusive: 'doubtful',
  'not-applicable': '',
};

export function releaseSentence(language: Language, { release, decision }: SignedCore): string {
  return translate(language, releaseOf({ ...release, verdict: decision?.verdict ?? null }));
}

/** What a manager reads: the answer first, and then what it rests on. */
export class ReportSections {
  constructor(
    private readonly language: Language,
    private readonly core: SignedCore,
  ) {}

  summary(isWithdrawn: boolean): Content {
    const { release, decision, gate, spec } = this.core;
    const { note } = (spec.written.riskConfirmation ?? {}) as { note?: unknown };
    const notices =
      decision?.notices.map(
        (notice) => html`<li>${explain(this.language, wordedNotice(this.language, notice))}</li>`,
      ) ?? [];
    return html`<div class="box ${!isWithdrawn && TONES[decision?.verdict ?? 'inconclusive']}">
        <p class="lead">${releaseSentence(this.language, this.core)}</p>
        ${decision && decision.verdict !== 'pass' && html`<p>${explain(this.language, decision.reason)}</p>`}
      </div>
      ${
        notices.length > 0 &&
        html`<div class="box doubtful">
          <p><b>${this.text('evidence.report.notices')}</b></p>
          <ul>
            ${notices}
          </ul>
        </div>`
      }
      ${facts([
        [this.text('evidence.fact.tenant'), release.tenant],
        [this.text(release.recorded ? 'evidence.fact.recorded-by' : 'evidence.fact.published-by'), release.publishedBy],
        [this.text('evidence.fact.published'), inUtc(this.language, release.publishedAt)],
        [
          this.text('evidence.fact.override'),
          release.override && html`<span class="verbatim">${release.override.reason}</span>`,
        ],
        [this.text('evidence.fact.risk-note'), typeof note === 'string' && html`<span class="verbatim">${note}</span>`],
        [this.text('evidence.fact.environment'), gate && inWords(this.language, 'environment', gate.environment)],
        [this.text('evidence.fact.baseline'), decision && versionComparedWith(decision)],
      ])}`;
  }

  rules(): Content {
    const rules = this.core.decision?.rules.map(
      ({ rule, verdict, reason, result }) =>
        html`<div class="box ${TONES[verdict]}">
          <h3>${describeRule(this.language, rule)}</h3>
          <p><b>${this.text(`gates.verdict.${verdict}`)}.</b> ${explain(this.language, reason)}</p>
          ${result && html`<p class="subtle">${this.text('evidence.report.counted', { cases: result.n, missing: result.missing })}</p>`}
        </div>`,
    );
    return rules?.length
      ? html`<h2>${this.text('evidence.report.rules')}</h2>
          ${rules} ${this.rubrics()}`
      : undefined;
  }

  runs(): Content {
    const title = this.text('evidence.report.runs.title');
    const rows = this.core.runs
      .map(outlineOfRun)
      .map(({ role, testSet, testSetVersion, stopped, carried, endedAt, counts }) => [
        html`${this.text('evidence.run.test-set', { testSet, version: testSetVersion })}<br />
          <span class="subtle">
            ${[this.text(`evidence.run.${role}`), stopped && this.text('evidence.run.stopped'), carried && this.text('reuse.in-evidence', { count: carried.answers }), endedAt && inUtc(this.language, endedAt)].filter(Boolean).join(', ')}
          </span>`,
        ...Outcome.options.map((outcome) => formatNumber(this.language, counts[outcome])),
      ]);
    const columns = [
      this.text('evidence.report.runs.run'),
      ...Outcome.options.map((outcome) => this.text(`runs.outcome.${outcome}`)),
    ];
    return html`<h2>${title}</h2>
      ${rows.length > 0 ? table(title, columns, rows) : html`<p>${this.text('evidence.report.runs.none')}</p>`}`;
  }

  judges(): Content {
    const { runs, decision } = this.core;
    const sections = decision?.judges.map(
      ({ id, model, servedModel, promptVersion, parameters, simulated, calibration, rubrics = [] }) => {
        const judged = runs
          .filter(({ results }) => results.some(({ judges }) => judges.includes(id)))
          .map((run) => run.provenance);
        const families = [
          ...new Set(judged.flatMap(({ judges }) => judges.find((judge) => judge.id === id)?.families ?? [])),
        ];
        const kin = judged.flatMap(({ avoidAsJudge }) => avoidAsJudge);
        const independence = objectionTo({ model, families }, kin)
          ? 'dependent'
          : kin.length > 0
            ? 'independent'
            : 'no-models';
        const models = [...new Set(kin.map((each) => each.model))].join(', ');
        return html`<h3>${model}</h3>
          ${simulated && html`<div class="box doubtful"><p>${this.text('gates.notice.simulated', { judge: model })}</p></div>`}
          ${facts([
            [
              this.text('evidence.report.judges.independence'),
              this.text(`evidence.report.judges.${independence}`, { families: families.join(', '), models }),
            ],
            [this.text('evidence.report.judges.calibration'), this.calibration(calibration)],
            ...rubrics.map((each): [string, string] => [
              this.text('rubrics.version', { rubric: each.rubric, version: each.version }),
              this.calibration(each.calibration),
            ]),
            [this.text('evidence.report.judges.served'), servedModel],
            [this.text('evidence.report.judges.prompt'), html`<code>${promptVersion}</code>`],
            [this.text('evidence.report.judges.parameters'), parameters],
          ])}`;
      },
    );
    if (runs.length === 0) return undefined;
    const passedOver = new Set(
      runs.flatMap(({ provenance }) => provenance.passedOver.map(({ objection }) => explain(this.language, objection))),
    );
    return html`<h2>${this.text('evidence.report.judges.title')}</h2>
      ${sections?.length ? sections : html`<p>${this.text('evidence.report.judges.none')}</p>`}
      ${
        passedOver.size > 0 &&
        html`<h3>${this.text('evidence.report.judges.passed-over')}</h3>
          <ul>
            ${[...passedOver].map((reason) => html`<li>${reason}</li>`)}
          </ul>`
      }`;
  }

  /** With its zone, since the report is read far from where it was made. */
  private calibration(calibration: Calibration): string {
    return `${this.text(`gates.calibration-status.${calibration.status}`)}. ${explain(this.language, describeCalibration(calibration))}`;
  }

  /** As the gate read them. */
  private rubrics(): Content {
    const used = new Map(this.core.testSets.flatMap(({ rubrics = [] }) => rubrics.map((each) => [each.rubric, each])));
    return [...used.values()].map(
      ({ rubric, version, criteria, levels, min }) =>
        html`<h3>${this.text('rubrics.version', { rubric, version })}</h3>
          ${min && html`<p>${this.text('rubrics.passes-from', { min })}</p>`}
          <ol>
            ${(criteria ?? levels)?.map((text) => html`<li class="verbatim">${text}</li>`)}
          </ol>`,
    );
  }

  private text(code: MessageCode, params?: MessageParams): string {
    return translate(this.language, code, params);
  }
}
