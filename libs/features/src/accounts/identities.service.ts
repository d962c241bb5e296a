import { Injectable } from '@nestjs/common';
import { emailSchema, nameSchema, type SingleSignOnProblem } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { AuditLog } from '../audit';
import { Refusal } from '../core';
import { findUserByEmail } from '../directory';
import { addIdentity, findIdentityOwner } from './identity.store';
import { existingInvitee, InvitationsService, OtherAddress } from './invitations.service';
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
    const knownId = await this.database.outside((tx) => findIdentityOwner(tx, claims));
    try {
      if (!invitation) return knownId ?? (await this.signUp(claims));
      return await this.invitations.accept(
        invitation,
        knownId ? existingInvitee(knownId) : (tx, email) => addAccount(tx, claims, email),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error instanceof OtherAddress) throw new SingleSignOnRefusal('other-account');
      throw new SingleSignOnRefusal(error instanceof AddressTaken ? 'address-taken' : 'invitation');
    }
  }

  async connect(claims: Claims, userId: string): Promise<void> {
    await this.audit.changeAccount(userId, { action: 'identity.connected', actorId: userId }, async (tx) => {
      if (!(await addIdentity(tx, claims, userId))) throw new SingleSignOnRefusal('identity-taken');
    });
  }

  private async signUp(claims: Claims): Promise<string> {
    const email = claims.emailVerified ? emailSchema.safeParse(claims.email).data : undefined;
    if (email && (await this.database.outside((tx) => findUserByEmail(tx, email)))) throw new AddressTaken();
    if (!(await this.setup.isSignUpOpen())) throw new SingleSignOnRefusal('no-account');
    if (!email) throw new SingleSignOnRefusal('unverified');
    return this.database.outside(async (tx) => {
      const userId = await addAccount(tx, claims, email);
      await foundWorkspace(tx, nameOf(claims, email), userId);
      return userId;
    });
  }
}

function nameOf({ name }: Claims, email: string): string {
  return nameSchema.safeParse(name).data ?? email;
}

async function addAccount(tx: Transaction, claims: Claims, email: string): Promise<string> {
  const userId = await addUser(tx, { email, name: nameOf(claims, email) });
  if (!(await addIdentity(tx, claims, userId))) throw new SingleSignOnRefusal('identity-taken');
  return userId;
}
