import { hash, verify } from '@node-rs/argon2';

/** Argon2id at the library's defaults. Normalised, so that any keyboard types the same password. */
export async function hashPassword(password: string): Promise<string> {
  return hash(password.normalize('NFKC'));
}

/** Takes as long without a stored hash as with one, so timing does not tell which accounts exist. */
export async function passwordMatches(
  passwordHash: string | null | undefined,
  password: string,
): Promise<boolean> {
  if (passwordHash) return verify(passwordHash, password.normalize('NFKC'));
  await hashPassword(password);
  return false;
}
