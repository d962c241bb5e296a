import type { Transaction } from '@trails/database';
import { readStanding } from '../directory';
import { deleteInvitationsBy } from './invitation.store';
import { deleteResetLink, listResetLinksBy } from './reset-link.store';

/** Ends the invitations and reset links that a person made for this workspace, so that no later promotion revives them. */
export async function withdrawLinksBy(tx: Transaction, issuerId: string): Promise<void> {
  await deleteInvitationsBy(tx, issuerId);
  for (const { userId } of await tx.within('', (outside) => listResetLinksBy(outside, issuerId)))
    if (await readStanding(tx, userId)) await tx.within('', (outside) => deleteResetLink(outside, userId));
}
