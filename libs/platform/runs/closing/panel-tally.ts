import type { PanelFigures, Score, Vote } from '#contracts';

/** Counts the attempts on which a panel was split, and on which each member stood apart. */
export class PanelTally {
  private judged = 0;
  private disputed = 0;
  private readonly members = new Map<string, PanelFigures['members'][number]>();

  add(scores: Score[]): void {
    const voted = scores.filter(({ votes }) => votes);
    if (voted.length === 0) return;
    this.judged++;
    this.disputed += Number(voted.some(({ disputed }) => disputed));
    for (const model of new Set(voted.flatMap(({ votes = [] }) => votes.map((vote) => vote.model)))) {
      const member = this.members.get(model) ?? { model, outvoted: 0, withoutVerdict: 0 };
      const verdictOn = ({ votes }: Score): Vote['verdict'] | undefined =>
        votes?.find((vote) => vote.model === model)?.verdict;
      member.withoutVerdict += Number(voted.some((score) => verdictOn(score) === 'none'));
      member.outvoted += Number(
        voted.some((score) => score.status === 'scored' && verdictOn(score) === (score.passed ? 'fail' : 'pass')),
      );
      this.members.set(model, member);
    }
  }

  total(): PanelFigures | undefined {
    const { judged, disputed } = this;
    return judged > 0 ? { judged, disputed, members: [...this.members.values()] } : undefined;
  }
}
