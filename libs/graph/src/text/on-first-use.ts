// eslint-disable-next-line @typescript-eslint/no-restricted-imports -- It loads only tables that the lock file pins.
import { createRequire } from 'node:module';

/** Loads a package when it is first needed. Most cases never need the large ones, and every process would pay for them. */
export function onFirstUse<Exports>(name: string): () => Exports {
  let loaded: Exports | undefined;
  return () => (loaded ??= createRequire(__filename)(name) as Exports);
}
