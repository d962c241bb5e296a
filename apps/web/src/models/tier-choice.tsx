import { Badge, Group, Radio } from '@mantine/core';
import type { Tier } from '@trails/contracts';
import type { ReactNode } from 'react';
import { formatBytes } from '../ui/format';
import { tierLabel } from './tier-label';

interface Props {
  tier: Tier;
  modelBytes: number;
  llmModel?: string | null;
  /** Whether it is what scores runs at this moment. */
  isCurrent?: boolean;
}

/** One scorer in a radio group, with what it gives and costs. */
export function TierChoice({ tier, modelBytes, llmModel = null, isCurrent }: Props): ReactNode {
  const descriptions = {
    local: `Better answers, and verdicts on statements, in English. One download of ${formatBytes(modelBytes)} from Hugging Face; no evidence leaves this server.`,
    keyword: 'Nothing to download. Finds fewer answers, and cannot tell for from against.',
    llm: llmModel ? 'Sends passages to its provider, at a cost.' : 'Choose one below first.',
  };
  return (
    <Radio
      value={tier}
      disabled={tier === 'llm' && !llmModel}
      description={descriptions[tier]}
      label={
        <Group component="span" gap="xs">
          {tierLabel(tier, llmModel)}
          {tier === 'local' && (
            <Badge component="span" color="pine">
              Recommended
            </Badge>
          )}
          {isCurrent && (
            <Badge component="span" color="gray">
              Scores runs now
            </Badge>
          )}
        </Group>
      }
    />
  );
}
