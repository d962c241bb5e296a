import type { Contribution, LedgerEvent } from '@trails/contracts';
import { readKeyFile, signWith } from '@trails/features/signing';
import { EMPTY_CHAIN, headMessage, sealEntries } from '@trails/ledger';
import type { CaseParams } from '../server/team';
import type { Topology } from '../server/topology';

const BATCH = 5000;

function backed(contribution: Contribution): LedgerEvent[] {
  const { id: contributionId, contributorId } = contribution;
  const finding = { verdict: 'backed', cause: 'reproduced', action: 'counted', recordId: null } as const;
  return [
    { kind: 'contribution', contribution },
    { kind: 'verdict', contributionId, contributorId, ...finding },
  ];
}

/** Writes a signed chain for a case that has none, with every contribution already judged as backed. */
export async function fillChain(
  topology: Topology,
  { workspaceId, caseId }: CaseParams,
  contributions: Contribution[],
): Promise<void> {
  let head = EMPTY_CHAIN;
  for (let start = 0; start < contributions.length; start += BATCH) {
    const events = contributions.slice(start, start + BATCH).flatMap(backed);
    const entries = sealEntries(head, events, new Date().toISOString());
    await topology.sql(
      `INSERT INTO ledger_entries (workspace_id, case_id, sequence, hash, body)
       SELECT $1, $2, * FROM json_to_recordset($3) AS entry (sequence integer, hash text, body text)`,
      [workspaceId, caseId, JSON.stringify(entries)],
    );
    const { sequence, hash } = entries[entries.length - 1];
    head = { sequence, hash };
  }
  const { keyId, value } = signWith(
    readKeyFile(topology.settings.TRAILS_KEY_FILE!),
    headMessage(caseId, head),
  );
  await topology.sql(
    'INSERT INTO ledger_heads (workspace_id, case_id, sequence, hash, key_id, signature) VALUES ($1, $2, $3, $4, $5, $6)',
    [workspaceId, caseId, head.sequence, head.hash, keyId, value],
  );
}
