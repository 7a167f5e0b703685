import { EtterprovError } from '#contracts';

const RETRY_SECONDS = { busy: 1, behind: 30 };

export function overloaded(why: keyof typeof RETRY_SECONDS): EtterprovError {
  const retryAfter = RETRY_SECONDS[why];
  return new EtterprovError('overloaded', { seconds: retryAfter }, [{ code: `watch.overloaded.${why}` }], {
    retryAfter,
  });
}

/** Refuses a tenant's request while it has `most` under way. */
export class RequestLimit {
  private readonly underWay = new Map<string, number>();

  constructor(private readonly most: number) {}

  async within<Result>(tenant: string, work: () => Promise<Result>): Promise<Result> {
    const count = (): number => this.underWay.get(tenant) ?? 0;
    if (count() >= this.most) throw overloaded('busy');
    this.underWay.set(tenant, count() + 1);
    return work().finally(() => this.underWay.set(tenant, count() - 1));
  }
}
