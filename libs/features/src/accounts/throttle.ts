import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '@trails/database';
import { hashToken, TooOften } from '../core';
import { addAttempt, deleteAttemptsUnder, takeAttemptBack } from './throttle.store';

type Limit = [key: string[], attempts: number];

/** Slows guessing at passwords. Its counts are in Postgres, so that all API processes share them. */
@Injectable()
export class Throttle {
  constructor(private readonly database: Database) {}

  /**
   * Runs `guess` unless too many have failed. The tightest limit is on the pair, so that a stranger's
   * guesses do not lock the account's owner out.
   */
  async guessPassword<Result>(
    email: string,
    address: string,
    guess: () => Promise<Result | null>,
  ): Promise<Result | null> {
    const limits: Limit[] = [
      [['account', email, address], 10],
      [['address', address], 100],
      [['account', email], 100],
    ];
    // Counted beforehand and given back unless wrong, so that guesses sent at once cannot outrun the count.
    const counted: string[] = [];
    let isWrong = false;
    try {
      for (const [key, allowed] of limits) {
        counted.push(storedKey(key));
        await this.count(key, allowed, 'There have been too many wrong passwords.');
      }
      const result = await guess();
      isWrong = result === null;
      return result;
    } finally {
      for (const key of isWrong ? [] : counted) await this.database.outside((tx) => takeAttemptBack(tx, key));
    }
  }

  /** Forgets the wrong guesses at one account, from every address. */
  async lift(tx: Transaction, email: string): Promise<void> {
    await deleteAttemptsUnder(tx, storedKey(['account', email]));
  }

  async countSignUp(address: string): Promise<void> {
    await this.count(['sign-up', address], 10, 'Too many accounts have been made from your address.');
  }

  private async count(key: string[], allowed: number, complaint: string): Promise<void> {
    const { attempts, resetsAt } = await this.database.outside((tx) => addAttempt(tx, storedKey(key)));
    if (attempts > allowed) throw new TooOften(complaint, resetsAt.getTime());
  }
}

/** Hashed, because people type passwords into the address field. Part by part, so that a key begins with its parent's. */
function storedKey(key: string[]): string {
  return key.map((part) => hashToken(part)).join('/');
}
