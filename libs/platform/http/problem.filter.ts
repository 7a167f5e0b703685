import type { IncomingMessage } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { EtterprovError, type Problem } from '#contracts';
import { explain } from '#i18n';
import { reasonFor } from '../access/index.ts';
import { Configuration } from '../setup/index.ts';
import { languageOf } from './language.ts';

/** Answers our own refusals as problem documents. Any other error is the host's to handle. */
@Catch(EtterprovError)
export class ProblemFilter implements ExceptionFilter {
  constructor(
    private readonly adapterHost: HttpAdapterHost,
    private readonly configuration: Configuration,
  ) {}

  catch(error: EtterprovError, host: ArgumentsHost): void {
    const http = host.switchToHttp();
    const language = languageOf(http.getRequest<IncomingMessage>().headers, this.configuration.settings.language);
    const problem: Problem = {
      type: `urn:etterprov:${error.code}`,
      title: explain(language, error.summary),
      status: error.status,
      detail: error.explain(language),
      code: error.code,
      reasons: error.reasons.map((reason) => reasonFor({ language }, reason)),
    };
    const { httpAdapter } = this.adapterHost;
    const response = http.getResponse<unknown>();
    httpAdapter.setHeader(response, 'Content-Type', 'application/problem+json; charset=utf-8');
    httpAdapter.setHeader(response, 'Content-Language', language);
    sendRefusal(this.adapterHost, response, error, JSON.stringify({ ...problem, ...error.details }));
  }
}

/** Gives `body` the error's status, and says when to try again where the error does. */
export function sendRefusal(
  { httpAdapter }: HttpAdapterHost,
  response: unknown,
  error: EtterprovError,
  body: unknown,
): void {
  if ('retryAfter' in error.details) httpAdapter.setHeader(response, 'Retry-After', String(error.details.retryAfter));
  httpAdapter.reply(response, body, error.status);
}
