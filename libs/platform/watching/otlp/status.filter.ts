import { type ArgumentsHost, Catch, type ExceptionFilter, StreamableFile } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { EtterprovError, OTLP_TYPES } from '#contracts';
import { otlpStatus } from '#formats';
import { languageOf, sendRefusal, type UploadRequest } from '../../http/index.ts';
import { Configuration } from '../../setup/index.ts';
import { encodingIn } from './requests.ts';

/** Answers our own refusals as OTLP asks, in the encoding of the request. */
@Catch(EtterprovError)
export class StatusFilter implements ExceptionFilter {
  constructor(
    private readonly adapterHost: HttpAdapterHost,
    private readonly configuration: Configuration,
  ) {}

  async catch(error: EtterprovError, host: ArgumentsHost): Promise<void> {
    const http = host.switchToHttp();
    const [request, response] = [http.getRequest<UploadRequest>(), http.getResponse<unknown>()];
    const encoding = encodingIn(request) ?? 'json';
    const language = languageOf(request.headers, this.configuration.settings.language);
    const body = await otlpStatus(encoding, error.status, error.explain(language));
    sendRefusal(this.adapterHost, response, error, new StreamableFile(body, { type: OTLP_TYPES[encoding] }));
  }
}
