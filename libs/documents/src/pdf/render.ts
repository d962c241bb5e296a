import type { Region } from './pictures';
import { copyOut, type Pdfium } from './pdfium';

const DRAW_ANNOTATIONS = 0x01;
const RGB_ORDER = 0x10;
const WHITE = 0xffffffff;

/** Four bytes for each pixel. */
export interface Pixels {
  data: Buffer;
  width: number;
  height: number;
}

export function render(
  api: Pdfium,
  page: number,
  { left, top, right, bottom, scale }: Region,
  withAnnotations = false,
): Pixels {
  const [x, y, width, height, pageWidth, pageHeight] = [
    -left,
    -top,
    right - left,
    bottom - top,
    api.FPDF_GetPageWidthF(page),
    api.FPDF_GetPageHeightF(page),
  ].map((points, at) => (at < 2 ? Math.round(points * scale) : Math.max(1, Math.round(points * scale))));
  const bitmap = api.FPDFBitmap_Create(width, height, 0);
  api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  api.FPDF_RenderPageBitmap(
    bitmap,
    page,
    x,
    y,
    pageWidth,
    pageHeight,
    0,
    RGB_ORDER | (withAnnotations ? DRAW_ANNOTATIONS : 0),
  );
  const data = copyOut(api, api.FPDFBitmap_GetBuffer(bitmap), width * height * 4);
  api.FPDFBitmap_Destroy(bitmap);
  return { data, width, height };
}
