import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { Config } from './config';
import { Health } from './health';
import { Unavailable } from './refusal';

const SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60];

/** This process's Prometheus metrics, on a port of their own. No label names a workspace, case or person. */
@Injectable()
export class Metrics implements OnApplicationShutdown {
  private readonly registry = new Registry();
  private readonly registers = [this.registry];
  private server?: Server;
  /** Called before each scrape. */
  readonly collectors: (() => Promise<void>)[] = [];

  readonly requestSeconds = new Histogram({
    name: 'trails_request_seconds',
    help: 'Time to answer an HTTP request',
    labelNames: ['method', 'route', 'status'],
    buckets: SECONDS,
    registers: this.registers,
  });
  readonly jobSeconds = new Histogram({
    name: 'trails_job_seconds',
    help: 'Time that a worker spent on a job. A run is run.advance',
    labelNames: ['name'],
    buckets: SECONDS,
    registers: this.registers,
  });
  readonly jobFailures = new Counter({
    name: 'trails_job_failures_total',
    help: 'Attempts at a job that failed',
    labelNames: ['name'],
    registers: this.registers,
  });
  readonly verdicts = new Counter({
    name: 'trails_warden_verdicts_total',
    help: "The Warden's verdicts",
    labelNames: ['verdict'],
    registers: this.registers,
  });
  readonly queueDepth = new Gauge({
    name: 'trails_queue_depth',
    help: 'Jobs promised and not yet done, on the whole server',
    labelNames: ['name'],
    registers: this.registers,
  });
  readonly queueLag = new Gauge({
    name: 'trails_queue_lag_seconds',
    help: "Age of the oldest such job. The Warden's lag is warden.check",
    labelNames: ['name'],
    registers: this.registers,
  });

  constructor(
    private readonly config: Config,
    private readonly health: Health,
  ) {}

  /** Serves `/metrics`, `/live` and `/ready`, if `METRICS_PORT` is set. */
  async listen(): Promise<void> {
    const { METRICS_PORT, METRICS_HOST } = this.config.settings;
    if (METRICS_PORT === undefined) return;
    collectDefaultMetrics({ register: this.registry });
    this.server = createServer((request, response) => {
      this.answer(request.url).then(
        (text) =>
          response.writeHead(text ? 200 : 404, { 'content-type': this.registry.contentType }).end(text),
        (error: unknown) =>
          response
            .writeHead(503)
            .end(`${error instanceof Unavailable ? error.detail : 'The database does not answer.'}\n`),
      );
    });
    await once(this.server.listen(METRICS_PORT, METRICS_HOST), 'listening');
  }

  onApplicationShutdown(): void {
    this.server?.close().closeAllConnections();
  }

  private async answer(path?: string): Promise<string | undefined> {
    if (path === '/live') return 'ok\n';
    if (path === '/ready') return this.health.require().then(() => 'ok\n');
    if (path !== '/metrics') return undefined;
    for (const collect of this.collectors) await collect();
    return this.registry.metrics();
  }
}
