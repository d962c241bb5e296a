import { TagsInput } from '@mantine/core';
import { CASEBOOK_LIMITS, type CasebookEntry, routes } from '@trails/contracts';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, refreshCase } from '../api/client';
import { notifyError } from '../api/hooks';
import { useCase } from '../app/scope';
import { type DraftSlot, useDraft } from '../ui/drafts';
import { useCasebookIndex } from './use-casebook';

interface Tagging {
  isOpen: boolean;
  /** Opened by a click, and not for a draft that was left in it. */
  isAsked: boolean;
  toggle: () => void;
  typed: string;
  slot: DraftSlot<string>;
}

/** The state of the tag field of a whole fragment or a quotation, by the id of either. */
export function useTagging(id: string): Tagging {
  const [typed = '', slot] = useDraft<string>(`tag/${id}`);
  const [state, setState] = useState({ isOpen: typed !== '', isAsked: false });
  return { ...state, toggle: () => setState({ isOpen: !state.isOpen, isAsked: true }), typed, slot };
}

interface TagFieldProps extends Pick<CasebookEntry, 'tags'> {
  fragmentId: string;
  /** Null where the fragment is not saved yet: the first tag saves it. */
  entryId: string | null;
  tagging: Tagging;
}

/** Each tag is sent as it is added or removed, so two people can tag one entry at once. */
export function TagField({ fragmentId, entryId, tags, tagging }: TagFieldProps): ReactNode {
  const { params } = useCase();
  const known = useCasebookIndex()?.tags ?? [];
  const { typed, slot, isAsked } = tagging;
  const change = useMutation({
    scope: { id: `tags/${fragmentId}` },
    mutationFn: async ({ addTags, removeTags }: Record<'next' | 'addTags' | 'removeTags', string[]>) => {
      await (entryId
        ? api(routes.editCasebookEntry, { params: { ...params, entryId }, body: { addTags, removeTags } })
        : api(routes.saveToCasebook, { params, body: { fragmentId, tags: addTags } }));
      await refreshCase(params.caseId);
    },
    onError: (error, { addTags }) => {
      slot.write([...addTags, slot.read()].filter(Boolean).join(', ') || undefined);
      notifyError(error);
    },
  });
  const shown = change.isPending ? change.variables.next : tags;
  return (
    <TagsInput
      size="xs"
      aria-label="Tags"
      placeholder="Type a tag and press Enter"
      autoFocus={isAsked}
      acceptValueOnBlur={false}
      maxLength={CASEBOOK_LIMITS.tagChars}
      maxTags={CASEBOOK_LIMITS.tags}
      data={known.map(({ tag }) => tag)}
      limit={8}
      value={shown}
      searchValue={typed}
      onSearchChange={(text) => slot.write(text || undefined)}
      onChange={(next) =>
        change.mutate({
          next,
          addTags: next.filter((tag) => !shown.includes(tag)),
          removeTags: shown.filter((tag) => !next.includes(tag)),
        })
      }
    />
  );
}
