import 'reflect-metadata';
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { ServerConfig } from '@trails/contracts';
import { Database } from '@trails/database';
import { limitHeapGrowth } from '@trails/features/core';
import { FeaturesModule } from '@trails/features/features.module';
import { type Port, takeOffLoopCalls } from '@trails/features/off-loop';
import { JobRunner } from './job-runner';
import { WardenSchedule } from './warden-schedule';

@Module({})
class WorkerModule {}

export interface WorkerDuties {
  takesJobs: boolean;
  /** Leads to the API whose heavy requests it answers. */
  api?: Port;
}

export async function startWorker(
  config: ServerConfig,
  { takesJobs, api }: WorkerDuties,
): Promise<{ close(): Promise<void> }> {
  limitHeapGrowth();
  const providers = takesJobs ? [JobRunner, WardenSchedule] : [];
  const root = { module: WorkerModule, imports: [FeaturesModule.register(config)], providers };
  const app = await NestFactory.createApplicationContext(root, { logger: false, abortOnError: false });
  await app.get(Database).heartbeat.start();
  if (api) takeOffLoopCalls(app, api);
  return { close: () => app.close() };
}
