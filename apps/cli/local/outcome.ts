import { RunView } from '#contracts';
import type { Caller } from '#platform';
import type { ReportOptions } from '../commands/options.ts';
import { type AttemptReader, shownAttempts } from '../content/shown-attempts.ts';
import { EXIT_BY_VERDICT, exitCodeOf } from '../exit-codes.ts';
import { decisionLines } from '../report/decision.ts';
import { type PrintOptions, printRun } from '../report/print-run.ts';
import { writeGateReports, writeRunReports } from '../report/reports.ts';
import type { RunSource } from '../report/run-source.ts';
import type { Terminal } from '../terminal/terminal.ts';
import type { PlatformServices } from './platform.ts';

/** Prints and reports how a run in this process went. Each method gives the exit code. */
export class Outcome {
  private readonly source: RunSource;

  constructor(
    private readonly terminal: Terminal,
    private readonly platform: PlatformServices,
    private readonly caller: Caller,
    private readonly options: PrintOptions & ReportOptions & { gate?: string; secrets: (string | undefined)[] },
  ) {
    const { runs, parities, comparisons } = platform;
    this.source = {
      run: (id) => runs.get(caller, id),
      attempts: (id) => this.attempts(id, options.includeContent),
      parity: (id) => parities.of(caller, id, { limit: 0 }),
      comparison: (id, query) => comparisons.compare(caller, id, query),
    };
  }

  async ofRun(run: RunView, verdict: string[] = []): Promise<number> {
    const { terminal, options, source } = this;
    await this.print(run);
    if (!options.json && verdict.length > 0) await terminal.print(['', ...verdict]);
    await writeRunReports(terminal, options, source, { runs: [run], counts: run.counts }, verdict);
    return exitCodeOf(run);
  }

  async ofGate(run: RunView): Promise<number> {
    const { terminal, platform, caller, options } = this;
    // The gate would go by earlier runs, which may have been of other code under the same hash.
    if (run.state !== 'completed') return this.ofRun(run, [terminal.text('cli.local-gate.undecided')]);
    const { service, specHash } = run;
    const decision = await platform.gates.runControls(caller, service, { specHash });
    if (!options.json) await this.print(run);
    await (options.json
      ? terminal.printJson(decision)
      : terminal.print(['', ...decisionLines(terminal, decision, { isLocal: true })]));
    await writeGateReports(terminal, options, this.source, decision, () =>
      platform.gates.regressions(caller, service, { specHash }),
    );
    return EXIT_BY_VERDICT[decision.verdict];
  }

  /** The user's own terminal gets excerpts even without --include-content. Reports and a job's log are passed on. */
  private print(run: RunView): Promise<void> {
    const read = this.attempts(run.id, this.options.includeContent || !this.options.gate);
    return printRun(this.terminal, RunView.parse(run), read, this.options, () => this.source.parity(run.id));
  }

  private attempts(id: string, includeContent: boolean): AttemptReader {
    const { secrets } = this.options;
    return shownAttempts((query) => this.platform.runs.attempts(this.caller, id, query), { includeContent, secrets });
  }
}
