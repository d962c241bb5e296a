/** Narrower than this, columns of a few words each are harder to read than a list. */
const NARROWEST_PX = 560;

/** As the `ref` of a table's frame, sets `data-stacked` on it while the columns do not fit with every word whole. */
export function stackWhenNarrow(frame: HTMLElement | null): (() => void) | undefined {
  if (!frame) return undefined;
  const fit = (): void => {
    const wasStacked = frame.hasAttribute('data-stacked');
    // Its height is held while it is measured as a table, or a page that was scrolled far would jump.
    if (wasStacked) frame.style.minHeight = `${frame.offsetHeight}px`;
    frame.removeAttribute('data-stacked');
    const { clientWidth, scrollWidth } = frame;
    const isTooNarrow = scrollWidth > clientWidth || (innerWidth < NARROWEST_PX && clientWidth > 0);
    frame.toggleAttribute('data-stacked', isTooNarrow);
    frame.style.minHeight = '';
  };
  fit();
  // A frame later, because a change of size inside an observer's own callback is an error.
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const element of [frame, ...frame.children]) observer.observe(element);
  return () => observer.disconnect();
}
