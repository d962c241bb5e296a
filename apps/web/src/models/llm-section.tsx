import { Alert, Badge, Button, Group, Table, Text } from '@mantine/core';
import {
  ASSUMED_USD_PER_TOKEN,
  formatUsd,
  type LlmProfile,
  type ProviderState,
  routes,
} from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useAction, useApi } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { ConfirmDialog } from '../ui/dialogs';
import { Section } from '../ui/page';
import { Loaded } from '../ui/states';

const MILLION = 1_000_000;
const STATES: Record<ProviderState['state'], [label: string, color: string]> = {
  available: ['Available', 'pine'],
  'no-key': ['No key', 'amber'],
  unreachable: ['Unreachable', 'red'],
  timeout: ['Timed out', 'amber'],
  budget: ['Spending limit', 'amber'],
  busy: ['Rate limit', 'amber'],
  'no-model': ['No such model', 'red'],
  refused: ['Refused', 'red'],
};

function StateBadge({ state }: ProviderState): ReactNode {
  const [label, color] = STATES[state];
  return <Badge color={color}>{label}</Badge>;
}

function describePrice({ usdPerToken }: LlmProfile): string {
  const { input, output } = usdPerToken ?? ASSUMED_USD_PER_TOKEN;
  const price = `${formatUsd(input * MILLION)} in, ${formatUsd(output * MILLION)} out`;
  return usdPerToken ? price : `Unknown, so counted as ${price}`;
}

function ModelRow({ model, isChosen }: { model: LlmProfile; isChosen: boolean }): ReactNode {
  const { params } = useWorkspace();
  const check = useAction(routes.checkLlm);
  const [isConfirming, setConfirming] = useState(false);
  const { name, target } = model;
  return (
    <Table.Tr>
      <Table.Td>
        <Text size="sm" fw={600}>
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {target}
        </Text>
      </Table.Td>
      <Table.Td>{describePrice(model)}</Table.Td>
      <Table.Td>
        {check.data ? <StateBadge {...check.data} /> : 'Not tested'}
        <Text size="xs" c="dimmed" maw={260} role="status">
          {check.data?.detail}
        </Text>
      </Table.Td>
      <Table.Td>
        <Group gap="xs" justify="flex-end" wrap="nowrap">
          <Button
            size="compact-sm"
            variant="subtle"
            aria-label={`Test ${name}`}
            loading={check.isPending}
            onClick={() => check.mutate({ params, body: { model: name } })}
          >
            Test
          </Button>
          {isChosen ? (
            <Badge color="pine">In use</Badge>
          ) : (
            <Button
              size="compact-sm"
              variant="default"
              aria-label={`Use ${name}`}
              onClick={() => setConfirming(true)}
            >
              Use
            </Button>
          )}
        </Group>
        {isConfirming && (
          <ConfirmDialog
            title={`Send evidence to ${name}?`}
            submitLabel="Allow and use"
            onConfirm={() => api(routes.changeModelSettings, { params, body: { llmModel: name } })}
            onClose={() => setConfirming(false)}
          >
            When an analyst of this workspace uses it, their question and the fragments to be judged go
            through your proxy to {target}. Your choice is written to the audit log.
          </ConfirmDialog>
        )}
      </Table.Td>
    </Table.Tr>
  );
}

export function LlmSection({ chosen }: { chosen: string | null }): ReactNode {
  const { params } = useWorkspace();
  const list = useApi(routes.listLlms, { params });
  const stop = useAction(routes.changeModelSettings);
  return (
    <Section
      title="Language model"
      description="Any model behind your LiteLLM proxy. It writes framings, rationales and narratives, and reads researched pages. No evidence goes to one until you choose it."
      actions={
        chosen && (
          <Button
            variant="default"
            loading={stop.isPending}
            onClick={() => stop.mutate({ params, body: { llmModel: null } })}
          >
            Stop using {chosen}
          </Button>
        )
      }
    >
      <Loaded query={list}>
        {({ models, ...proxy }) =>
          proxy.detail ? (
            <Alert color="gray" p="sm">
              <StateBadge {...proxy} /> {proxy.detail} An operator sets up the proxy.
            </Alert>
          ) : (
            <Table aria-label="Models of the proxy">
              <Table.Thead>
                <Table.Tr>
                  {['Model', 'Price of a million tokens', 'State'].map((header) => (
                    <Table.Th key={header}>{header}</Table.Th>
                  ))}
                  <Table.Td />
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {models.map((model) => (
                  <ModelRow key={model.name} model={model} isChosen={model.name === chosen} />
                ))}
              </Table.Tbody>
            </Table>
          )
        }
      </Loaded>
    </Section>
  );
}
