import { type Settings, settingsSchema } from '@trails/contracts';
import { CliError } from '../cli-error';

type Environment = Record<string, string | undefined>;

/** Reads the settings, or names every one that is wrong. Values stay out of the message: some are secret. */
export function readSettings(environment: Environment, overrides: Environment = {}): Settings {
  // `PORT=` in a shell or a compose file means "not set", not port 0.
  const given = Object.keys({ ...environment, ...overrides }).map((name) => [
    name,
    (overrides[name] ?? environment[name])?.trim() || undefined,
  ]);
  const result = settingsSchema.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  const problems = new Set(result.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`));
  throw new CliError(['Some settings are wrong.', ...problems].join('\n  '));
}
