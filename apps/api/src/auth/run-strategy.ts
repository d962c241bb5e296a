import type { Authenticator as Passport } from 'passport';

type Middleware = (request: object, response: object, next: (error: Error) => void) => void;

/** Runs a passport strategy outside Express. Resolves with its user, or null where it fails or redirects. */
export async function runStrategy<User>(
  passport: Pick<Passport, 'authenticate'>,
  name: string,
  request: object,
  onRedirect?: (url: string) => void,
): Promise<User | null> {
  return new Promise((resolve, reject) => {
    const done = (error: Error | null, user: User | false): void =>
      error ? reject(error) : resolve(user || null);
    const response = {
      setHeader: (header: string, value: string) => header === 'Location' && onRedirect?.(value),
      end: () => resolve(null),
    };
    (passport.authenticate(name, { session: false }, done) as Middleware)(request, response, reject);
  });
}
