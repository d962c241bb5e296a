import { Injectable } from '@nestjs/common';
import { emailSchema, nameSchema, type SingleSignOnProblem } from '@trails/contracts';
import { Database, type Queries } from '@trails/database';
import { AuditLog } from '../platform/audit-log';
import { Refusal } from '../platform/refusal';
import { existingInvitee, InvitationsService } from './invitations.service';
import { AddressTaken, addUser, foundWorkspace } from './new-accounts';
import { SetupService } from './setup.service';

/** What a provider says of the person who signed in there. */
export interface Claims {
  issuer: string;
  subject: string;
  name?: unknown;
  email?: unknown;
  emailVerified: boolean;
}

export class SingleSignOnRefusal extends Error {
  constructor(readonly problem: SingleSignOnProblem) {
    super(problem);
  }
}

/**
 * Maps a provider's identities to accounts, by issuer and subject alone. An e-mail address never joins
 * the two: even where the provider has verified it, this server never did, so the account may be a
 * squatter's. The owner of an account connects it while signed in.
 */
@Injectable()
export class IdentitiesService {
  constructor(
    private readonly database: Database,
    private readonly invitations: InvitationsService,
    private readonly setup: SetupService,
    private readonly audit: AuditLog,
  ) {}

  /** Returns the id of the person to sign in. */
  async resolve(claims: Claims, invitation?: string): Promise<string> {
    const knownId = await this.ownerOf(claims);
    try {
      if (!invitation) return knownId ?? (await this.signUp(claims));
      return await this.invitations.accept(
        invitation,
        knownId ? existingInvitee(knownId) : (db, email) => addAccount(db, claims, email),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new SingleSignOnRefusal(error instanceof AddressTaken ? 'address-taken' : 'invitation');
    }
  }

  async connect(claims: Claims, userId: string): Promise<void> {
    const { issuer, subject } = claims;
    await this.audit.changeAccount(userId, { action: 'identity.connected', actorId: userId }, async (db) => {
      const data = { issuer, subject, userId };
      await db.identity.createMany({ data, skipDuplicates: true });
      if ((await db.identity.count({ where: data })) === 0) throw new SingleSignOnRefusal('identity-taken');
    });
  }

  private async ownerOf({ issuer, subject }: Claims): Promise<string | undefined> {
    return (await this.database.global.identity.findFirst({ where: { issuer, subject } }))?.userId;
  }

  private async signUp(claims: Claims): Promise<string> {
    const email = claims.emailVerified ? emailSchema.safeParse(claims.email).data : undefined;
    if (email && (await this.database.global.user.count({ where: { email } }))) throw new AddressTaken();
    if (!(await this.setup.isSignUpOpen())) throw new SingleSignOnRefusal('no-account');
    if (!email) throw new SingleSignOnRefusal('unverified');
    return this.database.global.$transaction(async (db) => {
      const userId = await addAccount(db, claims, email);
      await foundWorkspace(db, nameOf(claims, email), userId);
      return userId;
    });
  }
}

function nameOf({ name }: Claims, email: string): string {
  return nameSchema.safeParse(name).data ?? email;
}

async function addAccount(db: Queries, claims: Claims, email: string): Promise<string> {
  const userId = await addUser(db, { email, name: nameOf(claims, email) });
  await db.identity.create({ data: { issuer: claims.issuer, subject: claims.subject, userId } });
  return userId;
}
