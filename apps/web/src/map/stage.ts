import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity } from 'd3-zoom';
import { drawMap } from './draw';
import type { Palette } from './palette';
import { Pen } from './pen';
import { type Camera, fit, project, type Scene } from './scene';
import { NO_OVERLAY, type Point } from './types';

const PICK_RADIUS_PX = 14;

/** Keeps a canvas showing a scene: size, pan and zoom, and the glide from one overlay to the next. */
export class Stage {
  private shown: { scene: Scene; palette: Palette } | null = null;
  private camera: Camera = zoomIdentity;
  private movedByHand = false;
  private glide = { before: NO_OVERLAY, startMs: 0, durationMs: 0 };
  private frame = 0;
  private readonly zoom = zoom<HTMLCanvasElement, unknown>().scaleExtent([0.03, 6]).clickDistance(4);
  private readonly observer = new ResizeObserver(() => this.reframe());

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.zoom.on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
      this.camera = transform;
      if (sourceEvent) this.movedByHand = true;
      this.redraw();
    });
    select(canvas).call(this.zoom).on('dblclick.zoom', null);
    this.observer.observe(canvas);
    void document.fonts.ready.then(() => this.redraw());
  }

  show(scene: Scene, palette: Palette, glideMs: number): void {
    const last = this.shown?.scene;
    this.shown = { scene, palette };
    if (last && last.overlay !== scene.overlay) {
      this.glide = { before: last.overlay, startMs: performance.now(), durationMs: glideMs };
    }
    if (last?.layout !== scene.layout) this.reframe();
    this.redraw();
  }

  zoomBy(factor: number): void {
    this.movedByHand = true;
    this.zoom.scaleBy(select(this.canvas), factor);
  }

  fitAll(): void {
    this.movedByHand = false;
    this.reframe();
  }

  fragmentAt([x, y]: Point): string | null {
    let nearest = { id: null as string | null, distance: PICK_RADIUS_PX };
    for (const [id, { at }] of this.shown?.scene.layout.places ?? []) {
      const [atX, atY] = project(at, this.camera);
      const distance = Math.hypot(atX - x, atY - y);
      if (distance < nearest.distance) nearest = { id, distance };
    }
    return nearest.id;
  }

  close(): void {
    this.shown = null;
    this.observer.disconnect();
    cancelAnimationFrame(this.frame);
    select(this.canvas).on('.zoom', null);
  }

  private get size(): Point {
    return [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  private reframe(): void {
    if (this.shown && !this.movedByHand) {
      const { x, y, k } = fit(this.shown.scene.layout, this.size);
      this.zoom.transform(select(this.canvas), zoomIdentity.translate(x, y).scale(k));
    }
    this.redraw();
  }

  private redraw(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.paint();
    });
  }

  private paint(): void {
    const { canvas, size, glide, shown } = this;
    const context = canvas.getContext('2d', { alpha: false });
    if (!context || !shown) return;
    const [width, height] = size.map((pixels) => Math.round(pixels * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);

    const elapsed =
      glide.durationMs > 0 ? Math.min(1, (performance.now() - glide.startMs) / glide.durationMs) : 1;
    const progress = elapsed * elapsed * (3 - 2 * elapsed);
    drawMap(new Pen(context, shown.palette, size), {
      ...shown.scene,
      camera: this.camera,
      before: glide.before,
      progress,
    });
    if (elapsed < 1) this.redraw();
  }
}
