import {
  applyDecorators,
  Controller,
  Header,
  HttpCode,
  Post,
  Req,
  StreamableFile,
  UseFilters,
  UseGuards,
} from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiProduces, ApiResponse, ApiTags } from '@nestjs/swagger';
import { methodAndPath, OTLP_ROUTES, OTLP_TYPES, OtlpStatus } from '#contracts';
import { otlpReply, type Signal } from '#formats';
import type { Caller } from '../../access/index.ts';
import { AccessGuard, CurrentCaller, described, Documented, Needs, type UploadRequest } from '../../http/index.ts';
import { RequestLimit } from '../live/overload.ts';
import { OtlpReceiver } from './receiver.ts';
import { OtlpRequests } from './requests.ts';
import { StatusFilter } from './status.filter.ts';

/** For each tenant. Each holds a whole export in memory, unpacked and decoded. */
const MOST_EXPORTS_AT_ONCE = 16;

function Receives(signal: Signal): MethodDecorator {
  const key = `POST /otlp/v1/${signal}` as const;
  const route = OTLP_ROUTES.routes[key];
  const types = Object.values(OTLP_TYPES);
  const list = signal === 'traces' ? 'resourceSpans' : 'resourceLogs';
  return applyDecorators(
    Post(methodAndPath(key, route)[1]),
    HttpCode(200),
    Header('Cache-Control', 'no-store'),
    Needs(route.needs),
    Documented(OTLP_ROUTES, route, false),
    ApiResponse({ status: 'default', description: 'A google.rpc.Status', standardSchema: described(OtlpStatus) }),
    ApiConsumes(...types),
    ApiProduces(...types),
    ApiBody({
      description: 'As OTLP defines it. It may be compressed with gzip.',
      schema: { type: 'object', properties: { [list]: { type: 'array', items: { type: 'object' } } } },
    }),
  );
}

/** Not made by `controller`, since OTLP has its own bodies, replies and errors. */
@Controller('api')
@UseGuards(AccessGuard)
@UseFilters(StatusFilter)
@ApiTags(OTLP_ROUTES.tag)
export class OtlpController {
  private readonly limit = new RequestLimit(MOST_EXPORTS_AT_ONCE);

  constructor(
    private readonly requests: OtlpRequests,
    private readonly receiver: OtlpReceiver,
  ) {}

  @Receives('traces')
  traces(@CurrentCaller() caller: Caller, @Req() request: UploadRequest): Promise<StreamableFile> {
    return this.receive(caller, request, 'traces');
  }

  @Receives('logs')
  logs(@CurrentCaller() caller: Caller, @Req() request: UploadRequest): Promise<StreamableFile> {
    return this.receive(caller, request, 'logs');
  }

  private receive(caller: Caller, request: UploadRequest, signal: Signal): Promise<StreamableFile> {
    return this.limit.within(caller.tenant, async () => {
      const sent = { signal, ...(await this.requests.read(request)) };
      const losses = await this.receiver.receive(caller, sent);
      const reply = await otlpReply(sent, losses.records, losses.explain(caller.language ?? 'en'));
      return new StreamableFile(reply, { type: OTLP_TYPES[sent.encoding] });
    });
  }
}
