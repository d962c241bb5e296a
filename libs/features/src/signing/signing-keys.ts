import { existsSync, statSync } from 'node:fs';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { PublicKey, Signature } from '@trails/contracts';
import { Database } from '@trails/database';
import { Config, Health } from '../core';
import {
  createKeyFile,
  KeyFileError,
  keyFilePath,
  type KeyRing,
  readKeyFile,
  rotateKeyFile,
  signWith,
} from './key-file';
import { countKeyIds, registerKeyId } from './key-id.store';

/** Signs with a key that is kept outside Postgres, so that whoever can edit rows cannot vouch for them. */
@Injectable()
export class SigningKeys implements OnModuleInit {
  private readonly path: string;
  private loaded?: { stamp: string; ring: KeyRing };

  constructor(
    config: Config,
    private readonly database: Database,
    health: Health,
  ) {
    this.path = keyFilePath(config);
    health.add(() => this.ring());
  }

  /** With a wrong key every chain would look broken, so the start is refused instead. */
  async onModuleInit(): Promise<void> {
    // Asked first, because a process that starts beside this one writes the file and then the row.
    const hasKey = (await this.database.outside(countKeyIds)) > 0;
    if (!existsSync(this.path)) {
      if (hasKey) throw this.wrongFile('is missing');
      createKeyFile(this.path);
    }
    await this.register();
  }

  sign(message: string): Signature {
    return signWith(this.ring(), message);
  }

  /** Oldest first. The last one signs. */
  publicKeys(): PublicKey[] {
    return this.ring().keys;
  }

  async rotate(): Promise<PublicKey> {
    rotateKeyFile(this.path);
    await this.register();
    return this.publicKeys().at(-1) as PublicKey;
  }

  private async register(): Promise<void> {
    const own = this.publicKeys().map(({ id }, position) => ({ position, keyId: id }));
    // One at a time, so that a stranger's later keys are never put on record.
    for (const key of own) {
      if (!(await this.database.outside((tx) => registerKeyId(tx, key))))
        throw this.wrongFile("is another server's");
    }
    if ((await this.database.outside(countKeyIds)) > own.length)
      throw this.wrongFile('is from before the last rotation');
  }

  private wrongFile(fault: string): KeyFileError {
    return new KeyFileError(
      this.path,
      `${fault}. Put this database's own there, or name it in TRAILS_KEY_FILE.`,
    );
  }

  /** Follows a rotation by another process. */
  private ring(): KeyRing {
    const file = statSync(this.path, { throwIfNoEntry: false });
    if (!file) throw this.wrongFile('is missing');
    const stamp = `${file.ino}/${file.size}`;
    if (this.loaded?.stamp !== stamp) this.loaded = { stamp, ring: readKeyFile(this.path) };
    return this.loaded.ring;
  }
}
