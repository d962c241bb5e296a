import { z } from 'zod';

export const signatureSchema = z
  .object({ keyId: z.string(), value: z.string().describe('Ed25519, in base64url') })
  .meta({ id: 'Signature' });
export type Signature = z.infer<typeof signatureSchema>;

export const publicKeySchema = z
  .object({
    id: z.string(),
    publicKey: z.string().describe('Ed25519, in base64url'),
    endorsement: signatureSchema.nullable().describe('By the key before it; null for the first'),
  })
  .meta({ id: 'PublicKey' });
export type PublicKey = z.infer<typeof publicKeySchema>;
