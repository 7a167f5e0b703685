import { Get, Query, type StreamableFile } from '@nestjs/common';
import {
  AuditEntryView,
  AuditExportQuery,
  AuditQuery,
  AuditVerification,
  type Page,
  pageOf,
  ResultFormat,
  VerificationQuery,
} from '#contracts';
import { MEDIA_TYPES } from '#formats';
import type { Caller } from '../access/index.ts';
import { CurrentCaller, download, DownloadRoute, Route, TenantController } from '../http/index.ts';
import { AuditLog } from './audit-log.ts';

@TenantController('Audit log')
export class AuditController {
  constructor(private readonly log: AuditLog) {}

  @Get('audit-log')
  @Route({ summary: 'List the audit log, newest first', needs: 'audit', returns: pageOf(AuditEntryView) })
  list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: AuditQuery }) query: AuditQuery,
  ): Promise<Page<AuditEntryView>> {
    return this.log.list(caller, query);
  }

  @Get('audit-log/export')
  @DownloadRoute({
    summary: 'Download the audit log',
    needs: 'audit',
    types: ResultFormat.options.map((format) => MEDIA_TYPES[format]),
  })
  async export(
    @CurrentCaller() caller: Caller,
    @Query({ schema: AuditExportQuery }) query: AuditExportQuery,
  ): Promise<StreamableFile> {
    return download(await this.log.export(caller, query));
  }

  @Get('audit-log/verification')
  @Route({ summary: 'Check that no entry has been changed or removed', needs: 'audit', returns: AuditVerification })
  verify(
    @CurrentCaller() caller: Caller,
    @Query({ schema: VerificationQuery }) query: VerificationQuery,
  ): Promise<AuditVerification> {
    return this.log.verify(caller, query);
  }
}
