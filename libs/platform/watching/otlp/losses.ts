import { explain, type Language, type MessageParams } from '#i18n';

const MOST_NAMED = 10;

export type Cause = 'no-watch' | 'no-content' | 'no-question' | 'no-trace' | 'unreadable' | 'too-long' | 'too-old';

interface Origin {
  service: string;
  records: number;
}

/** What was not taken from an export, and why. It quotes nothing but the names of services. */
export class Losses {
  records = 0;
  private readonly causes = new Map<string, { cause: Cause; params: MessageParams }>();

  add({ service, records }: Origin, cause: Cause, params: MessageParams = {}): void {
    this.records += records;
    if (this.causes.size < MOST_NAMED)
      this.causes.set(`${cause} ${service}`, { cause, params: { ...params, service: service.slice(0, 100) } });
  }

  explain(language: Language): string {
    return [...this.causes.values()]
      .map(({ cause, params }) => explain(language, { code: `otlp.not-taken.${cause}`, params }))
      .join(' ');
  }
}
