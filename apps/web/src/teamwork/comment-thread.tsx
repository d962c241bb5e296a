import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import {
  type CaseEvent,
  type Comment,
  COMMENT_CHARS,
  type CommentTarget,
  IDEMPOTENCY_HEADER,
  randomKey,
  routes,
} from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api, refreshCase } from '../api/client';
import { useAction, usePaged } from '../api/hooks';
import { useAccount, useCase } from '../app/scope';
import { ConfirmDialog } from '../ui/dialogs';
import { formatMoment, shorten } from '../ui/format';
import { useCommentDraft } from './use-comment-draft';

export const changesComments = ({ type }: CaseEvent): boolean =>
  type.startsWith('comment.') || type === 'documents.erased';

export function CommentView({
  comment: { id: commentId, author, createdAt, text },
}: {
  comment: Comment;
}): ReactNode {
  const { params, canWrite } = useCase();
  const isOwn = useAccount().id === author.id;
  const [asking, setAsking] = useState(false);
  const remove = async (): Promise<void> => {
    await api(routes.deleteComment, { params: { ...params, commentId } });
    void refreshCase(params.caseId);
  };
  return (
    <article>
      <Group gap={6} wrap="nowrap" align="baseline">
        <Text size="xs" fw={600} truncate>
          {author.name}
        </Text>
        <Text size="xs" c="dimmed" flex="1 0 auto">
          {formatMoment(createdAt)}
        </Text>
        {isOwn && canWrite && (
          <Button
            size="compact-xs"
            variant="subtle"
            color="gray"
            flex="none"
            aria-label="Delete your comment"
            onClick={() => setAsking(true)}
          >
            Delete
          </Button>
        )}
      </Group>
      <Text size="sm" dir="auto" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {text}
      </Text>
      {asking && (
        <ConfirmDialog
          title="Delete your comment?"
          submitLabel="Delete comment"
          danger
          onConfirm={remove}
          onClose={() => setAsking(false)}
        >
          “{shorten(text, 200)}” cannot be brought back.
        </ConfirmDialog>
      )}
    </article>
  );
}

function Composer({ target }: { target: CommentTarget }): ReactNode {
  const { params, canWrite } = useCase();
  const [draft, slot] = useCommentDraft(target);
  const text = draft?.text ?? '';
  const create = useAction(routes.createComment, {
    onSuccess: () => {
      slot.write(undefined);
      void refreshCase(params.caseId);
    },
  });
  const canSend = canWrite && text.trim() !== '';
  const send = (): void => {
    if (!draft || !canSend || create.isPending) return;
    create.mutate({
      params,
      body: { target, text },
      headers: { [IDEMPOTENCY_HEADER]: draft.idempotencyKey },
    });
  };
  if (!canWrite && !draft) return null;
  return (
    <Group gap="xs" align="flex-end" wrap="nowrap">
      <Textarea
        flex={1}
        size="xs"
        autosize
        aria-label="Write a comment"
        placeholder="Write a comment"
        maxLength={COMMENT_CHARS}
        readOnly={create.isPending}
        value={text}
        onChange={({ currentTarget: { value } }) =>
          slot.write(value ? { text: value, idempotencyKey: randomKey() } : undefined)
        }
        onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && send()}
      />
      <Button size="xs" variant="light" disabled={!canSend} loading={create.isPending} onClick={send}>
        Post
      </Button>
    </Group>
  );
}

/** The comments on one fragment or corridor, oldest first, and the field to add one. */
export function CommentThread({ target }: { target: CommentTarget }): ReactNode {
  const { params, canWrite } = useCase();
  const { items, query } = usePaged(
    routes.listComments,
    { params, query: target },
    { refreshOn: changesComments },
  );
  return (
    <Stack gap="xs">
      {query.hasNextPage && (
        <Button size="compact-xs" variant="subtle" onClick={() => void query.fetchNextPage()}>
          Show earlier comments
        </Button>
      )}
      {items.toReversed().map((comment) => (
        <CommentView key={comment.id} comment={comment} />
      ))}
      <Composer target={target} />
      {!canWrite && query.isSuccess && items.length === 0 && (
        <Text size="sm" c="dimmed">
          None.
        </Text>
      )}
    </Stack>
  );
}
