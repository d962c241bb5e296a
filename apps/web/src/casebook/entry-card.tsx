import { Badge, Box, Group, Paper, Stack, Text } from '@mantine/core';
import { IconArticle, IconPencil, IconTag, IconTrash } from '@tabler/icons-react';
import { type CasebookEntry, describeOutdated, routes, tidy } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api, refreshCase } from '../api/client';
import { useCase } from '../app/scope';
import { canBeMarked } from '../commons/fragment-marks';
import { MARKS } from '../commons/mark-buttons';
import { Citation } from '../evidence/fragment-card';
import { Quotation } from '../evidence/quotation';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { useHypothesisName } from '../hypotheses/use-hypothesis-name';
import { CommentAction } from '../teamwork/comment-action';
import { CardAction } from '../ui/card-action';
import { ConfirmDialog } from '../ui/dialogs';
import { formatMoment } from '../ui/format';
import { CollectedBadges } from './collected-badges';
import { EntryNote, useNoteDraft } from './entry-note';
import { TagField, useTagging } from './tag-field';
import { WeighAction } from './weigh-action';

const NO_TERMS: string[] = [];

function Passage({ fragment, quote }: Pick<CasebookEntry, 'fragment' | 'quote'>): ReactNode {
  if (!quote || fragment.erased) return <Quotation fragment={fragment} terms={NO_TERMS} />;
  return (
    <>
      <div className="evidence" dir="auto">
        “<mark>{tidy(quote.text)}</mark>”
      </div>
      {!quote.span && <Badge color="red">The source now reads differently</Badge>}
    </>
  );
}

function Marks({ marks }: Pick<CasebookEntry, 'marks'>): ReactNode {
  const nameOf = useHypothesisName();
  return marks.map(({ id, label, hypothesis, author, outdated }) => (
    <Group key={id + label} gap={6} wrap="nowrap" align="baseline">
      <Badge size="sm" color={outdated ? 'gray' : MARKS[label].color} flex="none">
        {MARKS[label].name}
      </Badge>
      <Text size="xs" lineClamp={2} dir="auto">
        {nameOf(hypothesis)}{' '}
        <Text span inherit c="dimmed">
          · {author.name}
          {describeOutdated({ outdated })}
        </Text>
      </Text>
    </Group>
  ));
}

function RemoveAction({ entryId }: { entryId: string }): ReactNode {
  const { params } = useCase();
  const [isAsking, setAsking] = useState(false);
  const remove = async (): Promise<void> => {
    await api(routes.deleteCasebookEntry, { params: { ...params, entryId } });
    await refreshCase(params.caseId);
  };
  return (
    <>
      <CardAction
        icon={IconTrash}
        label="Remove"
        hint="Take it out of the casebook."
        onClick={() => setAsking(true)}
      />
      {isAsking && (
        <ConfirmDialog
          title="Remove this entry?"
          submitLabel="Remove"
          danger
          onConfirm={remove}
          onClose={() => setAsking(false)}
        >
          It leaves the casebook for everyone, with its tags and note. Marks and comments on the fragment
          stay.
        </ConfirmDialog>
      )}
    </>
  );
}

export function EntryCard({ entry }: { entry: CasebookEntry }): ReactNode {
  const { id, isSaved, fragment, quote, tags, note, marks, author, createdAt } = entry;
  const { canWrite } = useCase();
  const [, open] = useOpenFragment();
  const [draft, slot] = useNoteDraft(entry);
  const tagging = useTagging(quote ? id : fragment.id);
  const canEdit = canWrite && !fragment.erased;
  return (
    <Paper component="li" p="md">
      <Stack gap={6}>
        {fragment.title && (
          <Text size="sm" fw={600} lineClamp={2} lh={1.35}>
            {fragment.title}
          </Text>
        )}
        <Passage fragment={fragment} quote={quote} />
        <Citation fragment={fragment} />
        <Marks marks={marks} />
        <EntryNote entry={entry} />
        <Group gap={2} ml={-4}>
          {canEdit && (
            <>
              <CardAction
                icon={IconTag}
                label="Tag"
                hint="Change its tags."
                aria-expanded={tagging.isOpen}
                onClick={tagging.toggle}
              />
              <CardAction
                icon={IconPencil}
                label="Note"
                hint="Say why it matters."
                onClick={() => slot.write(draft ?? { text: note, replaces: note })}
              />
              {canBeMarked(fragment) && <WeighAction fragmentId={fragment.id} />}
            </>
          )}
          <CommentAction fragment={fragment} />
          {!fragment.erased && (
            <CardAction
              icon={IconArticle}
              label="Open"
              hint="Show the whole fragment and its links."
              onClick={() => open(fragment.id)}
            />
          )}
          {canWrite && isSaved && <RemoveAction entryId={id} />}
          <Text size="xs" c="dimmed" ml="auto">
            {isSaved ? `Saved by ${author.name}, ${formatMoment(createdAt)}` : 'Here because it is marked'}
          </Text>
          {canEdit && tagging.isOpen ? (
            <Box w="100%" pl={4} mt={4} style={{ order: 1 }}>
              <TagField
                fragmentId={fragment.id}
                entryId={isSaved ? id : null}
                tags={tags}
                tagging={tagging}
              />
            </Box>
          ) : (
            <CollectedBadges tags={tags} quoteCount={0} stances={[]} />
          )}
        </Group>
      </Stack>
    </Paper>
  );
}
