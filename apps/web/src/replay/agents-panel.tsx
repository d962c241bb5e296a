import { Accordion, Avatar, Box, Stack, Text } from '@mantine/core';
import type { Move, Playback, RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Factors } from '../corridor/factors';
import { fragmentLabel } from '../evidence/citation';
import { FragmentRow } from '../evidence/fragment-card';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { usePalette } from '../map/map-canvas';
import { agentColour, agentName } from '../map/palette';
import { fragmentOf } from '../runs/run-facts';
import { capitalise, formatScore } from '../ui/format';
import { Term } from '../ui/term';
import { useUrlState } from '../ui/use-url-state';

export function useChosenAgent(): [number | null, (agent: string | null) => void] {
  const [agent, setAgent] = useUrlState('agent');
  return [agent === null ? null : Number(agent), setAgent];
}

interface MoveProps {
  run: RunDetail;
  playback: Playback;
  move: Move;
}

function Options({ run, playback, move }: MoveProps): ReactNode {
  const [, open] = useOpenFragment();
  const row = (option: Move['alternatives'][0], index: number): ReactNode => {
    const fragment = fragmentOf(run, playback.fragmentIds[option.fragment]);
    const reason =
      option.link === null ? 'a fresh start' : (run.result?.linkReasons[option.link] ?? 'a link');
    return (
      <FragmentRow
        key={index}
        fragment={fragment}
        note={`${formatScore(option.score)} · ${capitalise(reason)}`}
        onClick={() => open(fragment.id)}
      />
    );
  };
  return (
    <Stack gap="xs">
      <Text size="xs" c="dimmed">
        <Term name="framing">Framing</Term>: {run.result?.framings[move.framing]}
      </Text>
      <h3 className="eyebrow">Chose</h3>
      <Box mx={-10}>{move.chosen ? row(move.chosen, 0) : null}</Box>
      <Factors factors={{ ...move.factors, deposit: move.deposit }} />
      {move.alternatives.length > 0 && <h3 className="eyebrow">Also weighed</h3>}
      <Box mx={-10}>{move.alternatives.map(row)}</Box>
    </Stack>
  );
}

function summarise({ run, playback, move }: MoveProps): string {
  if (!move.chosen) return 'Had nowhere to go';
  const target = fragmentLabel(fragmentOf(run, playback.fragmentIds[move.chosen.fragment]), 60);
  return `${move.chosen.link === null ? 'Started at' : 'Walked to'} “${target}”`;
}

/** What each agent did at one tick, and the options that it weighed. */
export function AgentsPanel({ run, playback, tick }: Omit<MoveProps, 'move'> & { tick: number }): ReactNode {
  const palette = usePalette();
  const [agent, setAgent] = useChosenAgent();
  const receipt = playback.ticks[tick - 1] as Playback['ticks'][0] | undefined;
  if (!receipt) {
    return (
      <Text size="sm" c="dimmed">
        Nobody has moved yet. Step forward to see what each agent chose.
      </Text>
    );
  }
  return (
    <Stack gap="xs">
      <Text size="sm" c="dimmed">
        The moves of tick {tick}. Pick an agent to see the options that it weighed.
      </Text>
      <Accordion
        mx={-16}
        value={agent === null ? null : String(agent)}
        onChange={setAgent}
        keepMounted={false}
      >
        {receipt.moves.map((move) => (
          <Accordion.Item key={move.agent} value={String(move.agent)}>
            <Accordion.Control
              icon={
                <Avatar
                  size={24}
                  styles={{
                    placeholder: {
                      background: agentColour(palette, move.agent),
                      color: palette.paper,
                      fontSize: 12,
                    },
                  }}
                >
                  {agentName(move.agent)}
                </Avatar>
              }
            >
              <Text component="span" display="block" size="sm" truncate>
                {summarise({ run, playback, move })}
              </Text>
            </Accordion.Control>
            <Accordion.Panel>
              {move.chosen && <Options run={run} playback={playback} move={move} />}
            </Accordion.Panel>
          </Accordion.Item>
        ))}
      </Accordion>
      <Text size="xs" c="dimmed" truncate title={receipt.hash}>
        Receipt {receipt.hash}
      </Text>
    </Stack>
  );
}
