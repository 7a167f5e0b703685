import { Module, StandardSchemaValidationPipe, ValidationPipe } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import { TypeOrmModule } from '@nestjs/typeorm';
import { CasesModule } from './cases.module.js';
import { StaffGuard } from './staff.guard.js';

const quality = process.env.QUALITY === 'off' ? [] : [(await import('./quality.module.js')).QualityModule];

@Module({
  imports: [
    TypeOrmModule.forRoot({
      type: 'postgres',
      url: process.env.DATABASE_URL,
      autoLoadEntities: true,
      synchronize: true,
    }),
    CasesModule,
    ...quality,
  ],
})
class AppModule {}

const app = await NestFactory.create(AppModule, { logger: ['error'] });
app.setGlobalPrefix('v1');
app.useGlobalGuards(new StaffGuard());
app.useGlobalPipes(
  new ValidationPipe({ transform: true, whitelist: true, forbidNonWhitelisted: true }),
  new StandardSchemaValidationPipe(),
);
app.enableShutdownHooks();
SwaggerModule.setup('openapi', app, SwaggerModule.createDocument(app, new DocumentBuilder().build()), { ui: false });
await app.listen(process.env.PORT ?? 3000, '127.0.0.1');
console.log(await app.getUrl());
