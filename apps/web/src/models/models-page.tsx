import { Button, Group, NumberInput, Progress, Radio, Stack, Text } from '@mantine/core';
import { formatUsd, type ModelSettings, routes, type Tier } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useAction } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { Page, Section } from '../ui/page';
import { Loaded } from '../ui/states';
import { LlmSection } from './llm-section';
import { LocalSection } from './local-section';
import { TierChoice } from './tier-choice';
import { currentTier, useModelSettings } from './use-model-settings';

const TIERS: Tier[] = ['local', 'keyword', 'llm'];

function DefaultSection({ settings }: { settings: ModelSettings }): ReactNode {
  const { params } = useWorkspace();
  const { defaultTier, local, llmModel } = settings;
  const change = useAction(routes.changeModelSettings);
  const isOff = local.state === 'off';
  // The on-device models are only proposed: nothing is downloaded until the button is pressed.
  const [isProposed, setProposed] = useState(defaultTier === 'keyword');
  const offersDownload = isOff && isProposed;
  const choose = (tier: Tier): void => {
    setProposed(tier === 'local' && isOff);
    if (tier !== defaultTier && !(tier === 'local' && isOff))
      change.mutate({ params, body: { defaultTier: tier } });
  };
  return (
    <Section title="Default scorer" description="Analysts can choose another for any one run.">
      <Radio.Group
        aria-label="Default scorer"
        value={offersDownload ? 'local' : defaultTier}
        onChange={choose}
      >
        <Stack gap="sm">
          {TIERS.map((tier) => (
            <TierChoice
              key={tier}
              tier={tier}
              modelBytes={local.totalBytes}
              llmModel={llmModel}
              isCurrent={tier === currentTier(settings)}
            />
          ))}
        </Stack>
      </Radio.Group>
      {offersDownload && (
        <Group>
          <Button
            loading={change.isPending}
            onClick={() => change.mutate({ params, body: { local: true, defaultTier: 'local' } })}
          >
            Download and turn on
          </Button>
        </Group>
      )}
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
  const query = useModelSettings();
  return (
    <Page
      title="Models"
      description="Keyword search always works. A model adds meaning and stance: it judges once, before the walk, so runs still replay exactly."
    >
      <Loaded query={query}>
        {(settings) => (
          <>
            <DefaultSection settings={settings} />
            {settings.local.state !== 'off' && <LocalSection local={settings.local} />}
            <LlmSection chosen={settings.llmModel} />
            <SpendingSection settings={settings} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
