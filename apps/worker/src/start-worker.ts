import 'reflect-metadata';
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { ServerConfig } from '@trails/contracts';
import { FeaturesModule } from '@trails/features/features.module';
import { limitHeapGrowth } from '@trails/features/platform/heap';
import { JobRunner } from './job-runner';
import { WardenSchedule } from './warden-schedule';

@Module({ providers: [JobRunner, WardenSchedule] })
class WorkerModule {}

export async function startWorker(config: ServerConfig): Promise<{ close(): Promise<void> }> {
  limitHeapGrowth();
  const root = { module: WorkerModule, imports: [FeaturesModule.register(config)] };
  const app = await NestFactory.createApplicationContext(root, { logger: false, abortOnError: false });
  return { close: () => app.close() };
}
