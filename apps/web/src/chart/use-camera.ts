import { boundsOf, type ChartNode } from '@trails/contracts';
import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity, type ZoomTransform } from 'd3-zoom';
import { type RefObject, useEffect, useState } from 'react';

const CLOSEST_FIT = 1.15;
/** The legend lies over the foot of the chart. */
const LEGEND_HEIGHT = 30;

export interface Camera {
  transform: ZoomTransform;
  zoomBy(factor: number): void;
  fit(nodes: ChartNode[]): void;
}

/** Pan and zoom. A press on a node is left to the node, which is dragged. */
export function useCamera(svg: RefObject<SVGSVGElement | null>): Camera {
  const [transform, setTransform] = useState(zoomIdentity);
  const [behaviour] = useState(() =>
    zoom<SVGSVGElement, unknown>()
      .scaleExtent([0.05, 4])
      .clickDistance(4)
      .filter(
        (event: MouseEvent) =>
          event.type === 'wheel' || (!event.button && !(event.target as Element).closest('[data-node]')),
      )
      .on('zoom', (event: D3ZoomEvent<SVGSVGElement, unknown>) => setTransform(event.transform)),
  );
  useEffect(() => {
    const element = select(svg.current!).call(behaviour).on('dblclick.zoom', null);
    return () => void element.on('.zoom', null);
  }, [svg, behaviour]);
  return {
    transform,
    zoomBy: (factor) => behaviour.scaleBy(select(svg.current!), factor),
    fit: (nodes) => {
      const { width, height: whole } = svg.current!.getBoundingClientRect();
      const [box, height] = [boundsOf(nodes), whole - LEGEND_HEIGHT];
      const scale = Math.max(0.05, Math.min(CLOSEST_FIT, width / box.width, height / box.height));
      const centred = zoomIdentity
        .translate(width / 2, height / 2)
        .scale(scale)
        .translate(-box.left - box.width / 2, -box.top - box.height / 2);
      behaviour.transform(select(svg.current!), centred);
    },
  };
}
