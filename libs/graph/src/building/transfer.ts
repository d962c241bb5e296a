import type { IntList } from '../int-list';

/**
 * Saves a builder's state, or restores it. Each class hands over its fields in one `transfer` method that serves
 * both ways, and keeps what it gets back.
 */
export interface Transfer {
  list(list: IntList): void;
  integers(integers: Int32Array): Int32Array;
  strings(strings: string[]): string[];
  json<Value>(value: Value): Value;
}
