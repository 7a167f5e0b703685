import { type Confusion, OTHER_CLASS, type Score } from '#contracts';

type Cell = Omit<Confusion[number], 'attempts'>;

/** The cells of the confusion matrix that an attempt falls in: one for each step with a label. */
export function cellsOf(scores: Pick<Score, 'classes'>[]): Cell[] {
  return scores.flatMap(({ classes: { expected, given = OTHER_CLASS } = {} }) =>
    expected ? { label: expected, answered: given } : [],
  );
}

export class ConfusionTally {
  private readonly cells = new Map<string, Confusion[number]>();

  add(scores: Pick<Score, 'classes'>[]): void {
    for (const cell of cellsOf(scores)) {
      const key = `${cell.label}\n${cell.answered}`;
      this.cells.set(key, { ...cell, attempts: (this.cells.get(key)?.attempts ?? 0) + 1 });
    }
  }

  total(): Confusion | undefined {
    return this.cells.size > 0
      ? [...this.cells].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, cell]) => cell)
      : undefined;
  }
}
