import { Anchor, Paper } from '@mantine/core';
import { IconMessages } from '@tabler/icons-react';
import { type Comment, type CommentTarget, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { CasebookFrame } from '../casebook/casebook-frame';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { type Column, PagedTable } from '../ui/paged';
import { Empty } from '../ui/states';
import { changesComments, CommentView } from './comment-thread';

function TargetLink({ target }: { target: CommentTarget }): ReactNode {
  const { path } = useCase();
  const [to, label] =
    'fragmentId' in target
      ? [`?fragment=${encodeURIComponent(target.fragmentId)}`, 'Open the fragment']
      : [`${path}/runs/${target.runId}?corridor=${target.corridor + 1}`, 'Open the corridor'];
  return (
    <Anchor component={Link} to={to} size="sm">
      {label}
    </Anchor>
  );
}

const columns: Column<Comment>[] = [
  { header: 'Comment', cell: (comment) => <CommentView comment={comment} /> },
  { header: 'On', width: 170, cell: ({ target }) => <TargetLink target={target} /> },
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
