import { offeredCorridors, routes, type RunDetail } from '@trails/contracts';
import { api } from '../api/client';
import type { CaseScope } from '../app/scope';
import { drawMap } from '../map/draw';
import { palettes } from '../map/palette';
import { Pen } from '../map/pen';
import { fit } from '../map/scene';
import type { Point } from '../map/types';
import { SMALL_CASE_FRAGMENTS } from '../map/use-case-map';
import { placeGraph } from '../map/use-layout';
import { graphOfRun } from './run-facts';
import { runOverlay } from './run-overlay';

const SIZE: Point = [760, 600];
const PIXELS_PER_POINT = 2.5;

/** A run's finished map as a PNG in base 64, on white, for print. Ranks count from 1. */
export async function mapPicture(
  params: CaseScope['params'],
  run: RunDetail,
  corridorRank = 1,
): Promise<string> {
  const graph = graphOfRun(run, await api(routes.getMap, { params, query: { limit: SMALL_CASE_FRAGMENTS } }));
  const layout = await placeGraph(graph);
  const overlay = runOverlay(run, run.tick, offeredCorridors(run.result).at(corridorRank - 1));
  const canvas = document.createElement('canvas');
  [canvas.width, canvas.height] = SIZE.map((points) => points * PIXELS_PER_POINT);
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.scale(PIXELS_PER_POINT, PIXELS_PER_POINT);
  const view = {
    graph,
    layout,
    overlay,
    selected: null,
    camera: fit(layout, SIZE),
    before: overlay,
    progress: 1,
  };
  drawMap(new Pen(context, { ...palettes.light, paper: '#ffffff' }, SIZE), view);
  return canvas.toDataURL().split(',')[1];
}
