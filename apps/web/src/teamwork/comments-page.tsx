import { Anchor, Paper, Text } from '@mantine/core';
import { IconMessages } from '@tabler/icons-react';
import { type ListedComment, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { CasebookFrame } from '../casebook/casebook-frame';
import { baseName, withoutMasthead } from '../evidence/citation';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { shorten } from '../ui/format';
import { type Column, PagedTable } from '../ui/paged';
import { Empty } from '../ui/states';
import { changesComments, CommentView } from './comment-thread';

function Subject({ comment: { target, fragment, question } }: { comment: ListedComment }): ReactNode {
  const { path } = useCase();
  const [to, label, words] =
    'fragmentId' in target
      ? [
          `?fragment=${encodeURIComponent(target.fragmentId)}`,
          fragment ? baseName(fragment.documentName) : 'A fragment',
          fragment && withoutMasthead(fragment),
        ]
      : [
          `${path}/runs/${target.runId}?corridor=${target.corridor + 1}`,
          target.corridor === 0 ? 'The best corridor' : `Corridor ${target.corridor + 1}`,
          question,
        ];
  return (
    <div style={{ overflowWrap: 'anywhere' }}>
      <Anchor component={Link} to={to} size="sm">
        {label}
      </Anchor>
      <Text size="sm" c="dimmed" className={fragment ? 'evidence' : undefined} dir="auto">
        {shorten(words ?? '', 160)}
      </Text>
    </div>
  );
}

const columns: Column<ListedComment>[] = [
  { header: 'Comment', cell: (comment) => <CommentView comment={comment} /> },
  { header: 'On', width: 340, cell: (comment) => <Subject comment={comment} /> },
];

export default function CommentsPage(): ReactNode {
  const comments = usePaged(
    routes.listComments,
    { params: useCase().params },
    { refreshOn: changesComments },
  );
  const empty = (
    <Paper>
      <Empty icon={IconMessages} title="No comments yet">
        Analysts can comment under any fragment, and under a run’s corridor.
      </Empty>
    </Paper>
  );
  return (
    <CasebookFrame title="Comments" description="Every comment in this case, newest first.">
      <PagedTable label="Comments" paged={comments} columns={columns} empty={empty} />
      <FragmentDrawer />
    </CasebookFrame>
  );
}
