/** As an element's `ref`, scrolls it into sight when it appears. */
export const reveal = (element: HTMLElement | null): void =>
  element?.scrollIntoView({ block: 'center', inline: 'nearest' });
