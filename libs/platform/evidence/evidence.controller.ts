import { Get, Param, Query, type StreamableFile } from '@nestjs/common';
import { EvidenceFormat, EvidenceOutline, EvidenceQuery, EvidenceVerification, SigningKeyList } from '#contracts';
import { MEDIA_TYPES } from '#formats';
import type { Caller } from '../access/index.ts';
import { CurrentCaller, download, DownloadRoute, Route, TenantController } from '../http/index.ts';
import { EvidenceFiles } from './evidence-files.ts';

@TenantController('Evidence files')
export class EvidenceController {
  constructor(private readonly files: EvidenceFiles) {}

  @Get('services/:service/versions/:version/evidence')
  @DownloadRoute({
    summary: "Download a version's signed evidence file, or its report",
    needs: 'view',
    types: EvidenceFormat.options.map((format) => MEDIA_TYPES[format]),
  })
  async file(
    @CurrentCaller() caller: Caller,
    @Param('service') service: string,
    @Param('version') version: string,
    @Query({ schema: EvidenceQuery }) query: EvidenceQuery,
  ): Promise<StreamableFile> {
    return download(await this.files.export(caller, service, version, query));
  }

  @Get('services/:service/versions/:version/evidence/outline')
  @Route({
    summary: 'Read which key signed a version, and which runs it rests on',
    needs: 'view',
    returns: EvidenceOutline,
  })
  outline(
    @CurrentCaller() caller: Caller,
    @Param('service') service: string,
    @Param('version') version: string,
  ): Promise<EvidenceOutline> {
    return this.files.outline(caller, service, version);
  }

  @Get('services/:service/versions/:version/evidence/verification')
  @Route({ summary: "Verify a version's stored evidence file", needs: 'view', returns: EvidenceVerification })
  verification(
    @CurrentCaller() caller: Caller,
    @Param('service') service: string,
    @Param('version') version: string,
  ): Promise<EvidenceVerification> {
    return this.files.verify(caller, service, version);
  }

  @Get('signing-keys')
  @Route({ summary: "List the installation's public keys", needs: 'view', returns: SigningKeyList })
  keys(@CurrentCaller() caller: Caller): Promise<SigningKeyList> {
    return this.files.signingKeys(caller);
  }
}
