import { ActionIcon, Group } from '@mantine/core';
import * as icons from '@tabler/icons-react';
import { type ChainedCommands, type Editor, useEditorState } from '@tiptap/react';
import type { ReactNode } from 'react';

interface Tool {
  label: string;
  Icon: icons.Icon;
  act: (chain: ChainedCommands) => ChainedCommands;
  isOn?: (editor: Editor) => boolean;
}

const heading = (label: string, Icon: icons.Icon, level: 1 | 2): Tool => ({
  label,
  Icon,
  act: (chain) => chain.toggleHeading({ level }),
  isOn: (editor) => editor.isActive('heading', { level }),
});
const toggle = (label: string, Icon: icons.Icon, name: string, act: Tool['act']): Tool => ({
  label,
  Icon,
  act,
  isOn: (editor) => editor.isActive(name),
});

const TOOLS: Tool[] = [
  heading('Heading', icons.IconH1, 1),
  heading('Subheading', icons.IconH2, 2),
  toggle('Bold', icons.IconBold, 'bold', (chain) => chain.toggleBold()),
  toggle('Italic', icons.IconItalic, 'italic', (chain) => chain.toggleItalic()),
  toggle('Bulleted list', icons.IconList, 'bulletList', (chain) => chain.toggleBulletList()),
  toggle('Numbered list', icons.IconListNumbers, 'orderedList', (chain) => chain.toggleOrderedList()),
  { label: 'Undo', Icon: icons.IconArrowBackUp, act: (chain) => chain.undo() },
  { label: 'Redo', Icon: icons.IconArrowForwardUp, act: (chain) => chain.redo() },
];

export function FormatTools({ editor }: { editor: Editor }): ReactNode {
  const pressed = useEditorState({ editor, selector: () => TOOLS.map(({ isOn }) => isOn?.(editor)) });
  return (
    <Group gap={2} role="group" aria-label="Formatting">
      {TOOLS.map(({ label, Icon, act }, index) => (
        <ActionIcon
          key={label}
          variant={pressed[index] ? 'light' : 'subtle'}
          color={pressed[index] ? undefined : 'gray'}
          aria-label={label}
          aria-pressed={pressed[index]}
          title={label}
          // The caret stays in the text.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => act(editor.chain().focus()).run()}
        >
          <Icon size={17} />
        </ActionIcon>
      ))}
    </Group>
  );
}
