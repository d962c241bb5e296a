import { setFlagsFromString } from 'node:v8';

/** Left to itself, V8 lets a busy process's heap grow to four times what is in use before it collects. */
export function limitHeapGrowth(): void {
  setFlagsFromString('--heap-growing-percent=50');
}
