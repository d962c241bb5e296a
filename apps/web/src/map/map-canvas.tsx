import { ActionIcon, Paper, Text, useComputedColorScheme } from '@mantine/core';
import { useReducedMotion } from '@mantine/hooks';
import { IconFocusCentered, IconMinus, IconPlus } from '@tabler/icons-react';
import type { CitedFragment } from '@trails/contracts';
import { type MouseEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { baseName, withoutMasthead } from '../evidence/citation';
import { Words } from '../evidence/quotation';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { shorten } from '../ui/format';
import classes from './map.module.css';
import { type Palette, palettes } from './palette';
import { Stage } from './stage';
import { type Layout, type MapGraph, NO_OVERLAY, type Overlay } from './types';
import { useExpanded } from './use-expanded';

const TIP_SIZE_PX = { width: 300, height: 150 };

export const usePalette = (): Palette =>
  palettes[useComputedColorScheme('light', { getInitialValueInEffect: false })];

interface MapProps {
  graph: MapGraph;
  layout: Layout;
  overlay?: Overlay;
  glideMs?: number;
  /** What the picture shows, for a screen reader. */
  label: string;
  /** Laid over the map, such as a legend. */
  children?: ReactNode;
}

function Tip({ fragment, left, top }: { fragment: CitedFragment; left: number; top: number }): ReactNode {
  return (
    <Paper className={classes.tip} shadow="md" p="xs" style={{ left, top, width: TIP_SIZE_PX.width }}>
      <Text size="xs" fw={600} truncate>
        {fragment.title ?? baseName(fragment.documentName)}
      </Text>
      <Text className="evidence" dir="auto">
        <Words fragment={fragment} text={shorten(withoutMasthead(fragment), 170)} />
      </Text>
    </Paper>
  );
}

export function MapCanvas({
  graph,
  layout,
  overlay = NO_OVERLAY,
  glideMs = 250,
  label,
  children,
}: MapProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const stage = useRef<Stage>(null);
  const palette = usePalette();
  const still = useReducedMotion();
  const [selected, open] = useOpenFragment();
  const [, expand] = useExpanded();
  const [tip, setTip] = useState<Parameters<typeof Tip>[0] | null>(null);

  useEffect(() => {
    const opened = (stage.current = new Stage(canvas.current as HTMLCanvasElement));
    return () => opened.close();
  }, []);
  useEffect(
    () => stage.current?.show({ graph, layout, overlay, selected }, palette, still ? 0 : glideMs),
    [graph, layout, overlay, selected, palette, still, glideMs],
  );

  const pick = ({ nativeEvent }: MouseEvent): string | null =>
    stage.current?.fragmentAt([nativeEvent.offsetX, nativeEvent.offsetY]) ?? null;
  const hover = (event: MouseEvent): void => {
    const id = pick(event);
    const fragment = id === null ? undefined : graph.fragments.find((each) => each.id === id);
    const { offsetX, offsetY } = event.nativeEvent;
    const { clientWidth, clientHeight } = event.currentTarget;
    const left = Math.min(offsetX + 14, clientWidth - TIP_SIZE_PX.width - 8);
    const top = offsetY + TIP_SIZE_PX.height > clientHeight ? offsetY - TIP_SIZE_PX.height : offsetY + 14;
    setTip(fragment ? { fragment, left, top } : null);
  };
  return (
    <div className={classes.map}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={label}
        style={{ cursor: tip ? 'pointer' : 'grab' }}
        onClick={(event) => open(pick(event))}
        onDoubleClick={(event) => {
          const id = pick(event);
          if (id !== null) expand(id);
        }}
        onMouseMove={hover}
        onMouseLeave={() => setTip(null)}
        onWheel={() => setTip(null)}
      />
      <ActionIcon.Group orientation="vertical" className={classes.zoom}>
        <ActionIcon variant="default" aria-label="Zoom in" onClick={() => stage.current?.zoomBy(1.5)}>
          <IconPlus size={15} />
        </ActionIcon>
        <ActionIcon variant="default" aria-label="Zoom out" onClick={() => stage.current?.zoomBy(1 / 1.5)}>
          <IconMinus size={15} />
        </ActionIcon>
        <ActionIcon variant="default" aria-label="Fit the whole map" onClick={() => stage.current?.fitAll()}>
          <IconFocusCentered size={15} />
        </ActionIcon>
      </ActionIcon.Group>
      {children}
      {tip && <Tip {...tip} />}
    </div>
  );
}
