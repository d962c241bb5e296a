import { z } from 'zod';

const sweepMessage = 'must be a number of seconds from 1 to 604800';
const portMessage = 'must be a whole number from 0 to 65535';
const portSchema = z.coerce.number(portMessage).int(portMessage).min(0, portMessage).max(65535, portMessage);
const proxiesMessage = 'must be the number of proxies in front of the server';

const webUrlSchema = z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' });
const secondsMessage = 'must be a whole number of seconds from 1 to 600';

/** What the server and the command line alike need in order to reach models. */
export const modelEnvironmentSchema = z.object({
  LITELLM_BASE_URL: webUrlSchema.optional(),
  LITELLM_API_KEY: z.string().optional(),
  LITELLM_TIMEOUT_SECONDS: z.coerce
    .number(secondsMessage)
    .int(secondsMessage)
    .min(1, secondsMessage)
    .max(600, secondsMessage)
    .default(120),
  TRAILS_MODELS_DIR: z.string().optional(),
  HF_ENDPOINT: webUrlSchema.optional(),
});

/** The server's environment variables. */
export const settingsSchema = z
  .object({
    HOST: z.string().default('127.0.0.1'),
    PORT: portSchema.default(4650),
    METRICS_HOST: z.string().default('127.0.0.1'),
    METRICS_PORT: portSchema.optional(),
    TRAILS_DATA_DIR: z.string().optional(),
    TRAILS_POSTGRES_BIN: z.string().optional(),
    TRAILS_OCR_DATA: z.string().optional(),
    TRAILS_KEY_FILE: z.string().optional(),
    DATABASE_URL: z.url({ protocol: /^postgres(ql)?$/, error: 'must be a postgres:// URL' }).optional(),
    REDIS_URL: z.url({ protocol: /^rediss?$/, error: 'must be a redis:// or rediss:// URL' }).optional(),
    S3_URL: z.url({ protocol: /^https?$/, error: "must be a bucket's http:// or https:// URL" }).optional(),
    S3_REGION: z.string().optional(),
    S3_ACCESS_KEY_ID: z.string().optional(),
    S3_SECRET_ACCESS_KEY: z.string().optional(),
    S3_SESSION_TOKEN: z.string().optional(),
    S3_CREDENTIALS_FILE: z.string().optional(),
    AWS_ACCESS_KEY_ID: z.string().optional(),
    AWS_SECRET_ACCESS_KEY: z.string().optional(),
    AWS_SESSION_TOKEN: z.string().optional(),
    PUBLIC_URL: z
      .url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL', abort: true })
      .refine((url) => new URL(url).pathname === '/', 'must have no path')
      .transform((url) => new URL(url).origin)
      .optional(),
    TRUSTED_PROXIES: z.coerce.number(proxiesMessage).int(proxiesMessage).min(0, proxiesMessage).default(0),
    OPEN_SIGN_UP: z.stringbool('must be true or false').default(false),
    OIDC_ISSUER: z
      .url({ protocol: /^https?$/, error: 'must be an https:// URL', abort: true })
      .regex(/^https:|^http:\/\/(localhost|127\.0\.0\.1)(:\d+)?(\/|$)/, 'must be an https:// URL')
      .optional(),
    OIDC_CLIENT_ID: z.string().optional(),
    OIDC_CLIENT_SECRET: z.string().optional(),
    OIDC_NAME: z.string().default('single sign-on'),
    ...modelEnvironmentSchema.shape,
    FIRECRAWL_API_KEY: z.string().optional(),
    FIRECRAWL_BASE_URL: webUrlSchema.default('https://api.firecrawl.dev'),
    TRAILS_SWEEP_SECONDS: z.coerce
      .number(sweepMessage)
      .min(1, sweepMessage)
      .max(604_800, sweepMessage)
      .default(600),
    TRAILS_WEBHOOK_NETWORKS: z
      .string()
      .transform((list) => list.split(',').map((entry) => entry.trim()))
      .pipe(
        z.array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], 'must be IP addresses or CIDR ranges')),
      )
      .default([]),
    LOG_LEVEL: z
      .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
      .default('warn'),
  })
  .refine(
    (given) =>
      !given.S3_URL ||
      given.S3_CREDENTIALS_FILE ||
      (given.S3_ACCESS_KEY_ID
        ? given.S3_SECRET_ACCESS_KEY
        : given.AWS_ACCESS_KEY_ID && given.AWS_SECRET_ACCESS_KEY),
    {
      path: ['S3_URL'],
      error: 'must be set together with S3_ACCESS_KEY_ID and S3_SECRET_ACCESS_KEY, or S3_CREDENTIALS_FILE',
    },
  )
  .refine(({ OIDC_ISSUER, OIDC_CLIENT_ID }) => !OIDC_ISSUER === !OIDC_CLIENT_ID, {
    path: ['OIDC_ISSUER'],
    error: 'must be set together with OIDC_CLIENT_ID',
  });
export type Settings = z.infer<typeof settingsSchema>;

/** What the API and a worker start from: the settings, and what the launcher made of them. */
export interface ServerConfig {
  settings: Settings;
  dataDirectory: string;
  /** Connects as the unprivileged role that row-level security binds. */
  appDatabaseUrl: string;
  /** Connects as the role that owns the queue's schema and can see nothing else. */
  queueDatabaseUrl: string;
}
