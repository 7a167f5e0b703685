import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import { AnswersModule } from './answers.module';

const quality =
  process.env.QUALITY === 'off'
    ? []
    : [(require('./quality.module') as typeof import('./quality.module')).QualityModule];

@Module({ imports: [AnswersModule, ...quality] })
class AppModule {}

async function bootstrap(): Promise<void> {
  const app = await NestFactory.create(AppModule, new FastifyAdapter(), { logger: ['error'] });
  app.enableShutdownHooks();
  SwaggerModule.setup('openapi', app, SwaggerModule.createDocument(app, new DocumentBuilder().build()), { ui: false });
  await app.listen(process.env.PORT ?? 3000, '127.0.0.1');
  console.log(await app.getUrl());
}

void bootstrap();
