import { Get, Param, Query, type StreamableFile } from '@nestjs/common';
import {
  ComparisonExportQuery,
  ResultFormat,
  RunExportQuery,
  TemplateQuery,
  TestSetExportQuery,
  TestSetFormat,
} from '#contracts';
import { MEDIA_TYPES } from '#formats';
import type { Caller } from '../access/index.ts';
import { CurrentCaller, download, DownloadRoute, TenantController } from '../http/index.ts';
import { Exports } from './exports.ts';

const typesOf = (formats: TestSetFormat[]): string[] => formats.map((format) => MEDIA_TYPES[format]);

@TenantController('Exports')
export class ExportsController {
  constructor(private readonly exports: Exports) {}

  @Get('test-sets/:testSet/versions/:version/export')
  @DownloadRoute({
    summary: 'Download a version, as a file that imports again',
    needs: 'view',
    types: typesOf(TestSetFormat.options),
  })
  async testSet(
    @CurrentCaller() caller: Caller,
    @Param('testSet') testSet: string,
    @Param('version') version: string,
    @Query({ schema: TestSetExportQuery }) query: TestSetExportQuery,
  ): Promise<StreamableFile> {
    return download(await this.exports.testSet(caller, testSet, version, query));
  }

  @Get('eval-runs/:run/export')
  @DownloadRoute({
    summary: 'Download the attempts of a run that has ended',
    needs: 'view',
    types: typesOf(ResultFormat.options),
  })
  async run(
    @CurrentCaller() caller: Caller,
    @Param('run') run: string,
    @Query({ schema: RunExportQuery }) query: RunExportQuery,
  ): Promise<StreamableFile> {
    return download(await this.exports.run(caller, run, query));
  }

  @Get('eval-runs/:run/comparison/export')
  @DownloadRoute({
    summary: 'Download every case of a comparison',
    needs: 'view',
    types: typesOf(ResultFormat.options),
  })
  async comparison(
    @CurrentCaller() caller: Caller,
    @Param('run') run: string,
    @Query({ schema: ComparisonExportQuery }) query: ComparisonExportQuery,
  ): Promise<StreamableFile> {
    return download(await this.exports.comparison(caller, run, query));
  }

  @Get('templates/test-set')
  @DownloadRoute({ summary: 'Download a workbook to write cases in', needs: 'view', types: typesOf(['xlsx']) })
  async template(
    @CurrentCaller() caller: Caller,
    @Query({ schema: TemplateQuery }) query: TemplateQuery,
  ): Promise<StreamableFile> {
    return download(await this.exports.template(caller, query));
  }
}
