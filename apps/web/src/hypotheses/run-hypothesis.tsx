import { Badge, Tooltip } from '@mantine/core';
import { isSameWording, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import type { RunProps } from '../app/shared-props';
import { ActivateButton } from './activate-button';
import { useHypothesisName } from './use-hypothesis-name';

/** What a run's marks are filed under today, where that is not an active hypothesis in the run's own words. */
export function RunHypothesis({ run: { hypothesisId, request } }: RunProps): ReactNode {
  const { params, state } = useCase();
  const nameOf = useHypothesisName();
  const active = state.hypotheses.find(({ id }) => id === hypothesisId);
  const other = useApi(
    routes.getHypothesis,
    { params: { ...params, hypothesisId } },
    { enabled: !active },
  ).data;
  const hypothesis = active ?? other;
  if (!hypothesis) return null;
  return (
    <>
      {!isSameWording(hypothesis.text, request.question) && (
        <Tooltip
          label={`Marks made here count for the new words. ${nameOf(hypothesis)}`}
          events={{ hover: true, focus: true, touch: true }}
        >
          <Badge color="amber" tabIndex={0}>
            Since reworded
          </Badge>
        </Tooltip>
      )}
      {hypothesis.state === 'archived' && <Badge color="gray">Hypothesis archived</Badge>}
      <ActivateButton hypothesis={hypothesis} />
    </>
  );
}
