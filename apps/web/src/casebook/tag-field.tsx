import { TagsInput } from '@mantine/core';
import { CASEBOOK_LIMITS, type CasebookEntry, routes } from '@trails/contracts';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, refreshCase } from '../api/client';
import { notifyError } from '../api/hooks';
import { useCase } from '../app/scope';
import { useDraft } from '../ui/drafts';
import { useCasebookIndex } from './use-casebook';

interface TagFieldProps extends Pick<CasebookEntry, 'tags'> {
  fragmentId: string;
  /** Null where the fragment is not saved yet: the first tag saves it. */
  entryId: string | null;
  autoFocus?: boolean;
}

/** Each tag is sent as it is added or removed, so two people can tag one entry at once. */
export function TagField({ fragmentId, entryId, tags, autoFocus }: TagFieldProps): ReactNode {
  const { params } = useCase();
  const known = useCasebookIndex()?.tags ?? [];
  const [typed = '', slot] = useDraft<string>(`tag/${fragmentId}`);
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
      autoFocus={autoFocus}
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
