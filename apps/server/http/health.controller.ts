import { Controller, Get, Header, Res } from '@nestjs/common';
import { ApiOperation, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { ServerResponse } from 'node:http';
import { z } from 'zod';
import { Readiness } from '#contracts';
import { Health } from '#platform';

const Alive = z.object({ status: z.literal('ok') });
const Ready = z.object({ status: Readiness });

@Controller()
@ApiTags('Server')
export class HealthController {
  constructor(private readonly health: Health) {}

  /** It leaves the database out, since restarting every instance would not bring that back. */
  @Get('health')
  @Header('Cache-Control', 'no-store')
  @ApiOperation({ summary: 'Check that the process answers', security: [] })
  @ApiResponse({ status: 200, description: 'It does', standardSchema: Alive })
  alive(): z.infer<typeof Alive> {
    return { status: 'ok' };
  }

  @Get('ready')
  @Header('Cache-Control', 'no-store')
  @ApiOperation({ summary: 'Check that the instance can take work', security: [] })
  @ApiResponse({ status: 200, description: 'It can', standardSchema: Ready })
  @ApiResponse({ status: 503, description: 'It cannot, and the status says why', standardSchema: Ready })
  async ready(@Res({ passthrough: true }) response: ServerResponse): Promise<z.infer<typeof Ready>> {
    const status = await this.health.readiness();
    if (status !== 'ready') response.statusCode = 503;
    return { status };
  }
}
