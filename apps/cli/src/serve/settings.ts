import { type Settings, settingsSchema } from '@trails/contracts';
import { StartError } from './start-error';

/** Reads the settings, or names every one that is wrong. Values stay out of the message: some are secret. */
export function readSettings(environment: Record<string, string | undefined>): Settings {
  // `PORT=` in a shell or a compose file means "not set", not port 0.
  const given = Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined]);
  const result = settingsSchema.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  const problems = new Set(result.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`));
  throw new StartError(['Some settings are wrong.', ...problems].join('\n  '));
}
