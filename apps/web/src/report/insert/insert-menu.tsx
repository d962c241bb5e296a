import { Button, Menu } from '@mantine/core';
import * as icons from '@tabler/icons-react';
import type { Editor } from '@tiptap/core';
import { type ReactNode, useState } from 'react';
import { AnswerDialog } from './answer-dialog';
import { CasebookDialog } from './casebook-dialog';
import { insertNodes, type InsertProps } from './insert-node';
import { PassageDialog } from './passage-dialog';
import { ChartDialog, MatrixDialog } from './view-dialogs';

type Choice = { label: string; Icon: icons.Icon } & (
  { dialog: (props: InsertProps) => ReactNode } | { node: Parameters<InsertProps['onInsert']>[0] }
);

const CHOICES: Choice[] = [
  { label: 'From the casebook', Icon: icons.IconNotebook, dialog: (props) => <CasebookDialog {...props} /> },
  {
    label: 'Quotation',
    Icon: icons.IconBlockquote,
    dialog: (props) => <PassageDialog type="quotation" {...props} />,
  },
  {
    label: 'Citation in the text',
    Icon: icons.IconBrackets,
    dialog: (props) => <PassageDialog type="citation" {...props} />,
  },
  {
    label: 'Answer with its corridor',
    Icon: icons.IconRoute,
    dialog: (props) => <AnswerDialog {...props} />,
  },
  { label: 'Matrix of hypotheses', Icon: icons.IconTable, dialog: (props) => <MatrixDialog {...props} /> },
  { label: 'Link chart', Icon: icons.IconAffiliate, dialog: (props) => <ChartDialog {...props} /> },
  { label: 'Chronology of pinned events', Icon: icons.IconTimelineEvent, node: { type: 'chronology' } },
];

export function InsertMenu({ editor }: { editor: Editor }): ReactNode {
  const [open, setOpen] = useState<Choice | null>(null);
  const onInsert: InsertProps['onInsert'] = (...nodes) => insertNodes(editor, nodes);
  return (
    <>
      <Menu position="bottom-start" returnFocus={false}>
        <Menu.Target>
          <Button size="compact-sm" variant="light" leftSection={<icons.IconPlus size={15} />}>
            Insert
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {CHOICES.map((choice) => (
            <Menu.Item
              key={choice.label}
              leftSection={<choice.Icon size={16} />}
              onClick={() => ('node' in choice ? onInsert(choice.node) : setOpen(choice))}
            >
              {choice.label}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {open && 'dialog' in open && open.dialog({ onInsert, onClose: () => setOpen(null) })}
    </>
  );
}
