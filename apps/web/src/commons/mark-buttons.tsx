import { Badge, Button, Group, Tooltip } from '@mantine/core';
import { type Icon, IconBookmark, IconBan, IconThumbDown, IconThumbUp } from '@tabler/icons-react';
import {
  aspectOf,
  type CaseEvent,
  type CaseMark,
  isDisputed,
  type MarkLabel,
  type Page,
  routes,
  type SetMark,
} from '@trails/contracts';
import type { ReactNode } from 'react';
import { refreshCase } from '../api/client';
import { useAction, useApi } from '../api/hooks';
import { useAccount, useCase } from '../app/scope';

type Marked = Omit<SetMark, 'label' | 'aspect'>;

export const MARKS: Record<MarkLabel, { name: string; icon: Icon; color: string; hint: string }> = {
  keep: {
    name: 'Keep',
    icon: IconBookmark,
    color: 'amber',
    hint: 'It matters here. Related runs are drawn to it.',
  },
  reject: {
    name: 'Reject',
    icon: IconBan,
    color: 'gray',
    hint: 'It is beside the point. Related runs avoid it.',
  },
  supports: { name: 'Supports', icon: IconThumbUp, color: 'pine', hint: 'It speaks for the hypothesis.' },
  contradicts: {
    name: 'Contradicts',
    icon: IconThumbDown,
    color: 'red',
    hint: 'It speaks against the hypothesis.',
  },
};

export const changesMarks = ({ type }: CaseEvent): boolean => /^(mark|commons|hypothesis)\./.test(type);

export function useHypothesisMarks(hypothesisId: string): Page<CaseMark> | undefined {
  const query = { hypothesisId, limit: 1000 };
  return useApi(routes.listMarks, { params: useCase().params, query }, { refreshOn: changesMarks }).data;
}

/** One request serves every card of a hypothesis, unless it has more marks than a page holds. */
export function useMarks({ hypothesisId, targetId }: Marked): CaseMark[] {
  const { params } = useCase();
  const all = useHypothesisMarks(hypothesisId);
  const options = { refreshOn: changesMarks, enabled: !!all?.nextCursor };
  const own = useApi(
    routes.listMarks,
    { params, query: { hypothesisId, targetId, limit: 1000 } },
    options,
  ).data;
  return ((all?.nextCursor ? own : all)?.items ?? []).filter((mark) => mark.targetId === targetId);
}

function WhoMarked({ marks, userId }: { marks: CaseMark[]; userId: string }): ReactNode {
  return Object.entries(MARKS).map(([label, { name, color }]) => {
    const authors = marks
      .filter((mark) => mark.label === label)
      .map(
        ({ author, outdated }) =>
          (author.id === userId ? 'you' : author.name) + (outdated ? ' (before the rewording)' : ''),
      );
    return (
      authors.length > 0 && (
        <Badge key={label} size="sm" color={color} maw="100%">
          {name}: {authors.join(', ')}
        </Badge>
      )
    );
  });
}

interface MarkButtonsProps extends Marked {
  /** Leaves your own marks to the pressed buttons, so that a click moves nothing below it. */
  isSteady?: boolean;
}

/** One click sets your mark, and another takes it back. Everyone's marks stand under the row. */
export function MarkButtons({ isSteady, ...marked }: MarkButtonsProps): ReactNode {
  const { params, canWrite } = useCase();
  const { id: userId } = useAccount();
  const marks = useMarks(marked);
  const set = useAction(routes.setMark, { onSuccess: () => refreshCase(params.caseId) });
  const isPressed = (label: MarkLabel): boolean =>
    set.isPending && set.variables.body.aspect === aspectOf(label)
      ? set.variables.body.label === label
      : marks.some((mark) => mark.author.id === userId && mark.label === label && !mark.outdated);
  const listed = marks.filter(({ author, outdated }) => !isSteady || author.id !== userId || outdated);
  if (!canWrite && marks.length === 0) return null;
  return (
    <>
      <Group role="group" aria-label={`Marks on this ${marked.target}`} gap={2}>
        {canWrite &&
          (Object.keys(MARKS) as MarkLabel[]).map((label) => {
            const { name, icon: MarkIcon, color, hint } = MARKS[label];
            const pressed = isPressed(label);
            return (
              <Tooltip
                key={label}
                label={pressed ? 'Take your mark back.' : `${name}. ${hint}`}
                openDelay={400}
              >
                <Button
                  size="compact-xs"
                  variant={pressed ? 'filled' : 'subtle'}
                  color={pressed ? color : 'gray'}
                  fw={500}
                  px={4}
                  aria-label={name}
                  aria-pressed={pressed}
                  onClick={() =>
                    set.mutate({
                      params,
                      body: { ...marked, label: pressed ? null : label, aspect: aspectOf(label) },
                    })
                  }
                >
                  <MarkIcon size={15} aria-hidden />
                </Button>
              </Tooltip>
            );
          })}
      </Group>
      {listed.length > 0 && (
        <Group gap={4} w="100%" pl={4} mt={2} style={{ order: 1 }}>
          {isDisputed(marks) && (
            <Tooltip label="People’s marks oppose each other. Your own decides your runs.">
              <Badge size="sm" color="red" variant="outline">
                Disputed
              </Badge>
            </Tooltip>
          )}
          <WhoMarked marks={listed} userId={userId} />
        </Group>
      )}
    </>
  );
}
