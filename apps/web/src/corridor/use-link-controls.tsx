import { ActionIcon, Group } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconDots } from '@tabler/icons-react';
import { currentIdIn, ERASED_TEXT, type Link, type RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useCase } from '../app/scope';
import { MarkButtons } from '../commons/mark-buttons';
import { LinkActions } from '../corrections/link-actions';

const LABEL = 'Judge or correct this link';

/** A link's marks and corrections are seldom needed, so a toggle shows them. The caller places both. */
export function useLinkControls(link: Link, run?: RunDetail): { toggle: ReactNode; controls: ReactNode } {
  const [shown, { toggle }] = useDisclosure();
  if (!useCase().canWrite || link.reason === ERASED_TEXT) return { toggle: null, controls: null };
  return {
    toggle: (
      <ActionIcon
        size={22}
        variant={shown ? 'light' : 'subtle'}
        color="gray"
        aria-label={LABEL}
        title={LABEL}
        aria-expanded={shown}
        onClick={toggle}
      >
        <IconDots size={15} />
      </ActionIcon>
    ),
    controls: shown && (
      <Group gap={2} mt={4}>
        {run && (
          <MarkButtons hypothesisId={run.hypothesisId} target="link" targetId={currentIdIn(run, link.id)} />
        )}
        <LinkActions link={link} />
      </Group>
    ),
  };
}
