import { type ComponentType, type ReactNode, Suspense } from 'react';

/** Shows every entry of a list in `app/slots.ts`. */
export function Slot<Props extends object>({
  of,
  props,
}: {
  of: ComponentType<Props>[];
  props: Props;
}): ReactNode {
  return (
    <Suspense>
      {of.map((Entry, index) => (
        <Entry key={index} {...props} />
      ))}
    </Suspense>
  );
}
