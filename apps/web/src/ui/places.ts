import { type RefObject, useLayoutEffect, useMemo, useRef } from 'react';
import { useLocation } from 'react-router';

/** How long content may take to arrive before its old scroll position is given up. */
const RESTORE_MS = 3000;
const HANDS_ON = ['wheel', 'pointerdown', 'keydown'];

const places = new Map<string, number>();

/** Where the reader was, in one part of the page, at this entry of the browser's history. */
export function usePlace(name: string): { read: () => number | undefined; write: (place: number) => void } {
  const { key, pathname } = useLocation();
  const id = `${key} ${pathname} ${name}`;
  return useMemo(() => ({ read: () => places.get(id), write: (place) => void places.set(id, place) }), [id]);
}

/** Scrolls there as soon as the content is long enough, unless the reader moves first. */
function restore(element: HTMLElement, top: number, restoring: AbortController): void {
  const { signal } = restoring;
  for (const type of HANDS_ON) window.addEventListener(type, () => restoring.abort(), { signal });
  const deadline = performance.now() + RESTORE_MS;
  const attempt = (): void => {
    if (signal.aborted) return;
    element.scrollTop = top;
    if (Math.abs(element.scrollTop - top) < 1 || performance.now() > deadline) restoring.abort();
    else requestAnimationFrame(attempt);
  };
  attempt();
}

/**
 * The ref for an element that scrolls. Back and Forward return it to where it was, which browsers do only for the window.
 * Another page starts at the top.
 */
export function useKeptScroll<Scroller extends HTMLElement>(name: string): RefObject<Scroller | null> {
  const ref = useRef<Scroller>(null);
  const place = usePlace(`scroll ${name}`);
  const { pathname } = useLocation();
  const shownPath = useRef(pathname);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const top = place.read() ?? (shownPath.current === pathname ? element.scrollTop : 0);
    shownPath.current = pathname;
    place.write(top);
    const restoring = new AbortController();
    restore(element, top, restoring);
    const keep = (): void => {
      if (restoring.signal.aborted) place.write(element.scrollTop);
    };
    element.addEventListener('scroll', keep);
    return () => {
      restoring.abort();
      element.removeEventListener('scroll', keep);
    };
  }, [place, pathname]);
  return ref;
}
