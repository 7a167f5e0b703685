import type { LoggerService } from '@nestjs/common';
import { redacted } from '#rules';

export const LOG_LEVELS = ['error', 'warn', 'info'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** Writes a line of JSON for each entry to standard error, with no key in it. */
export class JsonLogger implements LoggerService {
  constructor(
    private readonly level: LogLevel,
    private readonly secrets: (string | undefined)[],
  ) {}

  /** Nest's own notes on its start are texts, and are left out. */
  log(entry: unknown): void {
    if (typeof entry === 'object') this.write('info', { ...entry });
  }

  warn(message: unknown): void {
    this.write('warn', { message: String(message) });
  }

  /** Nest adds the logger's name last. */
  error(message: unknown, ...rest: unknown[]): void {
    this.write('error', { message: String(message), stack: rest.length > 1 ? rest[0] : undefined });
  }

  private write(level: LogLevel, entry: object): void {
    if (LOG_LEVELS.indexOf(level) > LOG_LEVELS.indexOf(this.level)) return;
    const line = { time: new Date().toISOString(), level, ...redacted(entry, this.secrets) };
    process.stderr.write(`${JSON.stringify(line)}\n`);
  }
}
