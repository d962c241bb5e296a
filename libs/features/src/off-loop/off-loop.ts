import type { Type } from '@nestjs/common';

export const offLoopMethods = new Map<string, { service: Type; method: string }>();

/**
 * For a method whose work grows with a case. Called in the API, it runs in the API's worker, which holds the
 * graphs and ledgers. It takes and returns plain data, or returns an iterable of text or bytes.
 */
export function OffLoop(): MethodDecorator {
  return ({ constructor }, method) => {
    offLoopMethods.set(`${constructor.name}.${String(method)}`, {
      service: constructor as Type,
      method: String(method),
    });
  };
}
