import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { type Research, type ResearchAnalysis, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import { baseName } from '../evidence/citation';
import { useEstimateFirst } from '../models/use-estimate-first';
import { count, formatPercent } from '../ui/format';

function Proposal({ text, framings }: ResearchAnalysis['hypotheses'][number]): ReactNode {
  const { params, path, canWrite } = useCase();
  const navigate = useNavigate();
  const run = useAction(routes.startRun, { onSuccess: ({ id }) => navigate(`${path}/runs/${id}`) });
  const priced = useEstimateFirst((body) => run.mutate({ params, body }));
  return (
    <Group justify="space-between" wrap="nowrap">
      <Text size="sm">{text}</Text>
      {canWrite && (
        <Button
          size="compact-sm"
          variant="default"
          flex="none"
          loading={run.isPending || priced.isPending}
          onClick={() => priced.begin({ question: text, framings, asHypothesis: true })}
        >
          Test it
        </Button>
      )}
      {priced.dialog}
    </Group>
  );
}

/** What a model made of the pages. None of it is evidence, and a proposal joins the case only when it is run. */
export function AnalysisView({
  analysis,
  pages,
}: {
  analysis: ResearchAnalysis;
  pages: Research['pages'];
}): ReactNode {
  const { path } = useCase();
  const { model, hypotheses, claims, droppedClaims, notes } = analysis;
  const dropped =
    droppedClaims > 0 && `${count(droppedClaims, 'claim')} dropped, because the excerpt is not in the page.`;
  return (
    <Stack gap="xs">
      {hypotheses.length > 0 && <h3 className="eyebrow">Hypotheses proposed by {model}</h3>}
      {hypotheses.map((hypothesis) => (
        <Proposal key={hypothesis.text} {...hypothesis} />
      ))}
      {claims.length > 0 && <h3 className="eyebrow">Claims, as {model} read them</h3>}
      {claims.map(({ documentId, claim, excerpt, reliability }, index) => (
        <div key={index}>
          <Text size="sm" fw={500}>
            {claim}
          </Text>
          <div className="evidence" dir="auto">
            “{excerpt}”
          </div>
          <Text size="xs" c="dimmed">
            <Anchor component={Link} to={`${path}/documents/${documentId}`} inherit underline="always">
              {baseName(pages.find((page) => page.documentId === documentId)?.name ?? 'The page')}
            </Anchor>{' '}
            · the model rates it {formatPercent(reliability)} reliable
          </Text>
        </div>
      ))}
      <Text size="xs" c="dimmed">
        {[dropped, ...notes].filter(Boolean).join(' ')}
      </Text>
    </Stack>
  );
}
