import { Group, Modal, Stack, Text } from '@mantine/core';
import type { PushedOut, RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAccount } from '../app/scope';
import { Citation } from '../evidence/fragment-card';
import { Quotation } from '../evidence/quotation';
import { count } from '../ui/format';
import { FragmentMarks } from './fragment-marks';

const CAUSES: Record<PushedOut['cause'], string> = {
  rejected: 'Rejected by',
  'chain-rejected': 'A step of its chain was rejected by',
  'others-marked': 'Outranked by what was marked by',
  runs: 'Outranked by what was found in earlier runs by',
};

function nameAll(people: PushedOut['by'], userId: string): string {
  const names = new Map(people.map(({ id, name }) => [id, id === userId ? 'you' : name]));
  return new Intl.ListFormat('en-GB').format(names.values());
}

/** One sentence on what was pushed out, and by whom. */
export function usePushedOutSummary(pushedOut: PushedOut[]): string {
  const names = nameAll(
    pushedOut.flatMap(({ by }) => by),
    useAccount().id,
  );
  const means = pushedOut.every(({ cause }) => cause === 'runs') ? 'Earlier runs' : 'Marks';
  const cited = pushedOut.filter(({ wasCited }) => wasCited).length;
  const others = pushedOut.length - cited;
  const losses = [
    cited > 0 && `${count(cited, 'fragment')} out of the answer`,
    others > 0 && `${cited > 0 ? `${others} more` : count(others, 'fragment')} out of the best ten`,
  ];
  return `${names ? `${means} by ${names}` : 'The commons'} pushed ${losses.filter(Boolean).join(', and ')}.`;
}

interface DialogProps {
  run: RunDetail;
  pushedOut: PushedOut[];
  onClose: () => void;
}

export function PushedOutDialog({ run, pushedOut, onClose }: DialogProps): ReactNode {
  const { id: userId } = useAccount();
  return (
    <Modal opened onClose={onClose} title="What the commons pushed out" size="lg">
      <Stack gap="lg">
        <Text size="sm">
          The same run without the commons shows these. Keep one, and it is back in your next run on this
          question, whatever others have marked.
        </Text>
        {pushedOut.map(({ fragment, wasCited, cause, by }) => (
          <Stack key={fragment.id} component="article" gap={5}>
            <Text size="xs" fw={600} c="var(--trail-text)">
              {wasCited ? 'In the cold answer' : 'Among the cold run’s five best'}
              {by.length > 0 && ` · ${CAUSES[cause]} ${nameAll(by, userId)}`}
            </Text>
            <Quotation fragment={fragment} terms={[]} />
            <Citation fragment={fragment} />
            <Group gap={2} ml={-4}>
              <FragmentMarks fragment={fragment} run={run} />
            </Group>
          </Stack>
        ))}
      </Stack>
    </Modal>
  );
}
