import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';

export const TYPING_PAUSE_MS = 200;

/** What a search field holds, trimmed, once its typist has paused. */
export function useTyped(): [words: string, onType: (typed: string) => void] {
  const [typed, setTyped] = useState('');
  return [useDebouncedValue(typed.trim(), TYPING_PAUSE_MS)[0], setTyped];
}
