import { Button, Portal } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { IconQuote } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { CASEBOOK_LIMITS, routes } from '@trails/contracts';
import { type ReactNode, useEffect, useState } from 'react';
import { api, refreshCase } from '../api/client';
import { notifyError } from '../api/hooks';
import { useCase } from '../app/scope';
import { count } from '../ui/format';
import { type SelectedQuote, selectedQuotes } from './selected-quotes';

const MOST_AT_ONCE = 20;
const SETTLE_MS = 150;
const BUTTON = { width: 190, height: 44, gap: 6 };

interface Offer {
  quotes: SelectedQuote[];
  top: number;
  left: number;
}

function readOffer(): Offer | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const quotes = selectedQuotes(range);
  if (quotes.length === 0 || quotes.length > MOST_AT_ONCE) return undefined;
  const { bottom, left } = range.getBoundingClientRect();
  return {
    quotes,
    top: Math.min(bottom + BUTTON.gap, innerHeight - BUTTON.height),
    left: Math.max(0, Math.min(left, innerWidth - BUTTON.width)),
  };
}

/** Offers to save the selected words, wherever in a case they are evidence. */
export function QuoteSaver(): ReactNode {
  const { params } = useCase();
  const [offer, setOffer] = useState<Offer>();
  useEffect(() => {
    let timer: number | undefined;
    const onChange = (): void => {
      window.clearTimeout(timer);
      setOffer(undefined);
      timer = window.setTimeout(() => setOffer(readOffer()), SETTLE_MS);
    };
    document.addEventListener('selectionchange', onChange);
    return () => {
      document.removeEventListener('selectionchange', onChange);
      window.clearTimeout(timer);
    };
  }, []);
  useWindowEvent('scroll', () => offer && setOffer(readOffer()), { capture: true, passive: true });
  const save = useMutation({
    mutationFn: async (quotes: SelectedQuote[]) => {
      for (const body of quotes) await api(routes.saveToCasebook, { params, body });
    },
    onSuccess: (_, quotes) => {
      getSelection()?.removeAllRanges();
      notifications.show({ message: `${count(quotes.length, 'quotation')} saved to the casebook.` });
      void refreshCase(params.caseId);
    },
    onError: notifyError,
  });
  if (!offer) return null;
  const { quotes, ...place } = offer;
  const isTooLong = quotes.some(({ quote }) => quote.length > CASEBOOK_LIMITS.quoteChars);
  return (
    <Portal>
      <Button
        size="xs"
        pos="fixed"
        style={{ ...place, zIndex: 'var(--mantine-z-index-overlay)', userSelect: 'none' }}
        leftSection={<IconQuote size={15} />}
        disabled={isTooLong}
        loading={save.isPending}
        // A press would otherwise clear the selection.
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => save.mutate(quotes)}
      >
        {isTooLong
          ? 'Too long to quote'
          : `Save ${quotes.length > 1 ? count(quotes.length, 'quotation') : 'quotation'}`}
      </Button>
    </Portal>
  );
}
