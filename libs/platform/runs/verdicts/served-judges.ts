import type { Asked } from '../../judging/index.ts';

/** Which models have answered for a run's judges. A verdict is reused only from a model that still answers. */
export class ServedJudges {
  private readonly served = new Map<string, Set<string>>();
  private readonly calling = new Map<string, Promise<unknown>>();

  has(model: string, served?: string): boolean {
    return served !== undefined && this.served.get(model)?.has(served) === true;
  }

  /** Until the judge has been heard from: a call that is about to show who answers for it. */
  awaited(model: string): Promise<unknown> | undefined {
    return this.served.has(model) ? undefined : this.calling.get(model);
  }

  async note(model: string, call: Promise<Asked>): Promise<Asked> {
    const noted = call.then((asked) => {
      if (asked.servedModel)
        this.served.set(model, (this.served.get(model) ?? new Set<string>()).add(asked.servedModel));
      return asked;
    });
    if (this.served.has(model) || this.calling.has(model)) return noted;
    this.calling.set(model, noted);
    return noted.finally(() => this.calling.delete(model));
  }
}
