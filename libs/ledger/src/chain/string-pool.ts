import type { Contribution } from '@trails/contracts';

/** A case's contributions name the same people, terms and fragments again and again. This keeps each once. */
export class StringPool {
  private readonly strings = new Map<string, string>();

  /** Changes which copies the contribution holds, and no value. */
  share(contribution: Contribution): void {
    contribution.contributorId = this.keep(contribution.contributorId);
    for (const term of contribution.topic) term[0] = this.keep(term[0]);
    for (const deposit of contribution.deposits) deposit.id = this.keep(deposit.id);
    if (contribution.kind === 'mark') return;
    contribution.engineBuild = this.keep(contribution.engineBuild);
    contribution.graphHash = this.keep(contribution.graphHash);
  }

  private keep(text: string): string {
    const known = this.strings.get(text);
    if (known === undefined) this.strings.set(text, text);
    return known ?? text;
  }
}
