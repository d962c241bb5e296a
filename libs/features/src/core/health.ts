import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { Unavailable } from './refusal';

/** Whether this process can do its work. */
@Injectable()
export class Health {
  private readonly checks: (() => unknown)[] = [];

  constructor(private readonly database: Database) {}

  /** `check` throws `Unavailable` while something that a feature needs is away. */
  add(check: () => unknown): void {
    this.checks.push(check);
  }

  /** Throws `Unavailable`. */
  async require(): Promise<void> {
    if (!(await this.database.heartbeat.isAnswering()))
      throw new Unavailable('The database does not answer.');
    for (const check of this.checks) check();
  }
}
