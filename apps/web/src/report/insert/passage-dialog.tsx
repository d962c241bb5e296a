import { Textarea } from '@mantine/core';
import { REPORT_LIMITS, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useApi } from '../../api/hooks';
import { useCase } from '../../app/scope';
import { Citation } from '../../evidence/fragment-card';
import { FragmentSelect } from '../../evidence/fragment-select';
import { FormDialog } from '../../ui/dialogs';
import { formatNumber } from '../../ui/format';
import type { InsertProps } from './insert-node';

/** Picks a passage to cite, or words of it to quote. */
export function PassageDialog({
  type,
  onInsert,
  onClose,
}: InsertProps & { type: 'quotation' | 'citation' }): ReactNode {
  const { params } = useCase();
  const [choice, setChoice] = useState<{ fragmentId: string | null; words?: string }>({ fragmentId: null });
  const { fragmentId, words } = choice;
  const request = { params: { ...params, fragmentId: fragmentId ?? '' } };
  const fragment = useApi(routes.getFragment, request, { enabled: fragmentId !== null }).data?.fragment;
  const insert = (): Promise<void> => {
    if (!fragment) return Promise.reject(new Error('Choose a passage first.'));
    const text = words?.trim() || fragment.text;
    const most = REPORT_LIMITS.quotationCharacters;
    if (type === 'quotation' && text.length > most)
      return Promise.reject(new Error(`Select at most ${formatNumber(most)} characters of this passage.`));
    onInsert(
      type === 'citation'
        ? { type, attrs: { fragmentId: fragment.id } }
        : { type, attrs: { fragmentId: fragment.id, text } },
    );
    return Promise.resolve();
  };
  return (
    <FormDialog title={`Insert a ${type}`} submitLabel="Insert" size="lg" onSubmit={insert} onClose={onClose}>
      <FragmentSelect
        label="Find a passage by its words"
        data-autofocus
        value={fragmentId}
        onChange={(id) => setChoice({ fragmentId: id })}
      />
      {fragment && (
        <>
          <Textarea
            label="The passage"
            description={
              type === 'quotation' &&
              (words ? `To be quoted: “${words}”` : 'Select the words to quote, or insert it whole.')
            }
            inputWrapperOrder={['label', 'input', 'description']}
            // A read-only field has no caret, so its words could not be selected by keyboard.
            aria-readonly
            inputMode="none"
            spellCheck={false}
            onChange={() => undefined}
            autosize
            maxRows={12}
            dir="auto"
            classNames={{ input: 'evidence' }}
            value={fragment.text}
            onSelect={({ currentTarget: { value, selectionStart, selectionEnd } }) =>
              setChoice({ fragmentId, words: value.slice(selectionStart, selectionEnd) })
            }
          />
          <Citation fragment={fragment} />
        </>
      )}
    </FormDialog>
  );
}
