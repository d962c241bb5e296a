import { Button, Group, NumberInput, Progress, Radio, Text } from '@mantine/core';
import { formatUsd, type ModelSettings, routes, tierSchema } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useAction, useApi } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { Page, Section } from '../ui/page';
import { Loaded } from '../ui/states';
import { LlmSection } from './llm-section';
import { LocalSection } from './local-section';
import { tierLabel } from './tier-label';

const DOWNLOAD_POLL_MS = 500;

function DefaultSection({ settings }: { settings: ModelSettings }): ReactNode {
  const { params } = useWorkspace();
  const change = useAction(routes.changeModelSettings);
  return (
    <Section title="Default scorer" description="Analysts can choose another for any one run.">
      <Radio.Group
        aria-label="Default scorer"
        value={settings.defaultTier}
        onChange={(tier) => change.mutate({ params, body: { defaultTier: tier } })}
      >
        <Group gap="xl">
          {tierSchema.options.map((tier) => (
            <Radio
              key={tier}
              value={tier}
              label={tierLabel(tier, settings.llmModel)}
              disabled={!settings.tiers.includes(tier)}
            />
          ))}
        </Group>
      </Radio.Group>
    </Section>
  );
}

function SpendingSection({ settings: { spentUsd, monthlyCapUsd } }: { settings: ModelSettings }): ReactNode {
  const { params } = useWorkspace();
  const [cap, setCap] = useState<number | string>(monthlyCapUsd);
  const change = useAction(routes.changeModelSettings, { done: 'The cap is saved.' });
  return (
    <Section
      title="Spending"
      description="No call is made that could pass the cap. Runs then fall back to keywords, and say so."
    >
      <Text size="sm">
        {formatUsd(spentUsd)} of {formatUsd(monthlyCapUsd)} spent this month
      </Text>
      <Progress
        aria-label="Share of the cap spent"
        value={spentUsd && Math.round((100 * spentUsd) / monthlyCapUsd)}
      />
      <Group align="flex-end">
        <NumberInput
          label="Monthly cap"
          prefix="$"
          min={0}
          decimalScale={2}
          hideControls
          value={cap}
          onChange={setCap}
        />
        <Button
          variant="default"
          disabled={cap === '' || Number(cap) === monthlyCapUsd}
          loading={change.isPending}
          onClick={() => change.mutate({ params, body: { monthlyCapUsd: Number(cap) } })}
        >
          Save cap
        </Button>
      </Group>
    </Section>
  );
}

export default function ModelsPage(): ReactNode {
  const query = useApi(
    routes.getModelSettings,
    { params: useWorkspace().params },
    { refetchInterval: ({ state }) => state.data?.local.state === 'downloading' && DOWNLOAD_POLL_MS },
  );
  return (
    <Page
      title="Models"
      description="Keyword search always works. A model adds meaning and stance: it judges once, before the walk, so runs still replay exactly."
    >
      <Loaded query={query}>
        {(settings) => (
          <>
            <LocalSection local={settings.local} />
            <LlmSection chosen={settings.llmModel} />
            <DefaultSection settings={settings} />
            <SpendingSection settings={settings} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
