import { ActionIcon } from '@mantine/core';
import { IconFocusCentered, IconMinus, IconPlus } from '@tabler/icons-react';
import {
  type Chart,
  type ChartLine,
  type ChartNode,
  lineCaption,
  lineShape,
  NODE_COLOURS,
  nodeCaption,
  nodeRadius,
} from '@trails/contracts';
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { TYPE_WORDS } from '../entities/entity-types';
import mapClasses from '../map/map.module.css';
import { count } from '../ui/format';
import classes from './chart.module.css';
import { TypeDot } from './line-list';
import { useCamera } from './use-camera';
import type { ChartEditor } from './use-chart';
import { useSelection } from './use-selection';

/** With more lines than this, only those picked out have their words. */
const MOST_CAPTIONS = 14;
/** In pixels. A shorter move is a click. */
const LEAST_DRAG = 4;
const NUDGES: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-20, 0],
  ArrowRight: [20, 0],
  ArrowUp: [0, -20],
  ArrowDown: [0, 20],
};

interface CanvasProps {
  chart: Chart;
  editor: ChartEditor;
  /** The entities of a path, in order, to pick out. */
  path: string[];
}

export function ChartCanvas({ chart, editor, path }: CanvasProps): ReactNode {
  const svg = useRef<SVGSVGElement>(null);
  const camera = useCamera(svg);
  const [selected, select] = useSelection();
  const [drag, setDrag] = useState<{ id: string; from: [number, number]; by?: [number, number] }>();
  const { k: scale } = camera.transform;
  const nodes = chart.nodes
    .filter(({ isShown }) => isShown)
    .map((node) =>
      node.id === drag?.id && drag.by ? { ...node, x: node.x + drag.by[0], y: node.y + drag.by[1] } : node,
    );
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const seen = useRef({ epoch: -1, ids: new Set<string>() });
  // Dragging a node or taking one off must not move the camera.
  const fitIfGrown = useEffectEvent((epoch: number) => {
    if (epoch !== seen.current.epoch || nodes.some(({ id }) => !seen.current.ids.has(id))) camera.fit(nodes);
    seen.current = { epoch, ids: new Set(byId.keys()) };
  });
  useLayoutEffect(() => fitIfGrown(editor.epoch), [editor.epoch, chart]);

  const picked = selected.length > 0 ? selected : path;
  const isLit = ({ from, to }: ChartLine): boolean =>
    picked.length === 1
      ? picked[0] === from || picked[0] === to
      : picked.includes(from) &&
        picked.includes(to) &&
        Math.abs(picked.indexOf(from) - picked.indexOf(to)) === 1;
  const lit = new Set([...picked, ...chart.lines.filter(isLit).flatMap(({ from, to }) => [from, to])]);
  const fades = picked.some((id) => byId.has(id));
  // Words stay legible on a chart that is zoomed out, up to the size at which they would cover each other.
  const lettering = Math.min(1.5, Math.max(1, 0.85 / scale));

  const onMove = ({ clientX, clientY }: PointerEvent): void => {
    if (!drag) return;
    const [dx, dy] = [clientX - drag.from[0], clientY - drag.from[1]];
    if (drag.by || Math.hypot(dx, dy) > LEAST_DRAG)
      setDrag({ ...drag, by: [Math.round(dx / scale), Math.round(dy / scale)] });
  };
  const onKey = (event: KeyboardEvent, { id, x, y }: ChartNode): void => {
    const nudge = NUDGES[event.key];
    if (nudge) editor.move(id, x + nudge[0], y + nudge[1]);
    else if (event.key === 'Enter' || event.key === ' ') select(id);
    else if (event.key === 'Delete') editor.remove(id);
    else return;
    event.preventDefault();
  };
  return (
    <div className={mapClasses.map}>
      <svg
        ref={svg}
        className={classes.canvas}
        role="group"
        aria-label={`Chart of ${count(nodes.length, 'entity', 'entities')}`}
        onClick={(event) => event.target === svg.current && select()}
      >
        <g transform={camera.transform.toString()}>
          {chart.lines.map((line) => {
            const { stroke, arrows, width, dashes, middle, angle } = lineShape(
              line,
              byId.get(line.from)!,
              byId.get(line.to)!,
            );
            const isDrawn = line.ties[0].kind === 'drawn';
            return (
              <g
                key={line.from + line.to}
                className={classes.line}
                aria-hidden
                data-drawn={isDrawn || undefined}
                data-lit={(picked.length > 1 && isLit(line)) || undefined}
                data-faded={(fades && !isLit(line)) || undefined}
                onClick={() => select(line.from, line.to)}
              >
                <path d={stroke} stroke="transparent" strokeWidth={14} />
                <path d={stroke} stroke="currentColor" strokeWidth={width} strokeDasharray={dashes} />
                {arrows && <path d={arrows} fill="currentColor" />}
                {(fades ? isLit(line) : isDrawn || chart.lines.length <= MOST_CAPTIONS) && (
                  <text
                    transform={`translate(${middle.x} ${middle.y}) rotate(${angle})`}
                    y={-5}
                    fontSize={10 * lettering}
                  >
                    {lineCaption(line)}
                  </text>
                )}
              </g>
            );
          })}
          {nodes.map((node) => (
            <g
              key={node.id}
              className={classes.node}
              transform={`translate(${node.x} ${node.y})`}
              role="button"
              tabIndex={0}
              aria-label={`${node.label}, ${node.type}`}
              aria-pressed={selected.includes(node.id)}
              data-node
              data-focus={node.inFocus || undefined}
              data-faded={(fades && selected.length > 0 && !lit.has(node.id)) || undefined}
              onPointerDown={({ button, currentTarget, pointerId, clientX, clientY }) => {
                if (button !== 0) return;
                currentTarget.setPointerCapture(pointerId);
                setDrag({ id: node.id, from: [clientX, clientY] });
              }}
              onPointerMove={onMove}
              onPointerCancel={() => setDrag(undefined)}
              onPointerUp={({ shiftKey }) => {
                if (drag?.by) editor.move(node.id, node.x, node.y);
                else if (drag)
                  select(
                    ...(shiftKey && selected.length > 0 && selected[0] !== node.id ? [selected[0]] : []),
                    node.id,
                  );
                setDrag(undefined);
              }}
              onDoubleClick={() => editor.expand(node.id)}
              onKeyDown={(event) => onKey(event, node)}
            >
              <circle r={nodeRadius(node)} fill={NODE_COLOURS[node.type]} />
              <text y={nodeRadius(node) + 15 * lettering} fontSize={13 * lettering}>
                {nodeCaption(node)}
              </text>
            </g>
          ))}
        </g>
      </svg>
      <ActionIcon.Group orientation="vertical" className={mapClasses.zoom}>
        <ActionIcon variant="default" aria-label="Zoom in" onClick={() => camera.zoomBy(1.4)}>
          <IconPlus size={16} />
        </ActionIcon>
        <ActionIcon variant="default" aria-label="Zoom out" onClick={() => camera.zoomBy(1 / 1.4)}>
          <IconMinus size={16} />
        </ActionIcon>
        <ActionIcon variant="default" aria-label="Show the whole chart" onClick={() => camera.fit(nodes)}>
          <IconFocusCentered size={16} />
        </ActionIcon>
      </ActionIcon.Group>
      <ul className={mapClasses.legend} aria-label="Key">
        {[...new Set(nodes.map(({ type }) => type))].sort().map((type) => (
          <li key={type}>
            <TypeDot type={type} />
            {TYPE_WORDS[type].one}
          </li>
        ))}
        <li>Thicker is more telling. Dashed is loose; dotted is a surname.</li>
      </ul>
    </div>
  );
}
