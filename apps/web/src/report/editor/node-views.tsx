import { ActionIcon, Button, Group, Text } from '@mantine/core';
import { IconArrowDown, IconArrowUp, IconTrash } from '@tabler/icons-react';
import { NodeViewWrapper, type ReactNodeViewProps } from '@tiptap/react';
import { type AnyNode, partKey, type ReportCheck, type ReportPart } from '@trails/contracts';
import { createContext, type ReactNode, use } from 'react';
import { Blocks, CiteLink } from '../blocks';
import classes from '../report.module.css';

/** What the server has made of the saved report's citations and views. */
export const PartsContext = createContext<{ parts?: ReportCheck['parts']; isEditable: boolean }>({
  isEditable: false,
});

const usePart = ({ node }: ReactNodeViewProps): ReportPart | undefined =>
  use(PartsContext).parts?.[partKey(node.toJSON() as AnyNode)];

export function CitationView(props: ReactNodeViewProps): ReactNode {
  const cite = usePart(props)?.cite;
  return <NodeViewWrapper as="span">{cite ? <CiteLink cite={cite} /> : '[…]'}</NodeViewWrapper>;
}

function Controls({ editor, node, getPos, deleteNode }: ReactNodeViewProps): ReactNode {
  const move = (isUp: boolean): void => {
    const { doc, tr } = editor.state;
    const from = getPos() ?? 0;
    const to = from + node.nodeSize;
    const other = isUp ? doc.resolve(from).nodeBefore : doc.resolve(to).nodeAfter;
    if (other)
      editor.view.dispatch(tr.delete(from, to).insert(from + (isUp ? -1 : 1) * other.nodeSize, node));
  };
  const actions = [
    { label: `Move the ${node.type.name} up`, Icon: IconArrowUp, act: () => move(true) },
    { label: `Move the ${node.type.name} down`, Icon: IconArrowDown, act: () => move(false) },
    { label: `Remove the ${node.type.name}`, Icon: IconTrash, act: deleteNode },
  ];
  return (
    <ActionIcon.Group className={classes.controls}>
      {actions.map(({ label, Icon, act }) => (
        <ActionIcon key={label} variant="default" aria-label={label} title={label} onClick={act}>
          <Icon size={15} />
        </ActionIcon>
      ))}
    </ActionIcon.Group>
  );
}

export function PartView(props: ReactNodeViewProps): ReactNode {
  const part = usePart(props);
  const { type, attrs } = props.node;
  return (
    <NodeViewWrapper className={classes.part} data-kind={type.name}>
      {use(PartsContext).isEditable && <Controls {...props} />}
      {part && <Blocks blocks={part.blocks} />}
      {!part && type.name === 'quotation' && <blockquote dir="auto">{String(attrs.text)}</blockquote>}
      {!part && (
        <p className={classes.note}>The {type.name} is checked and numbered once the report is saved.</p>
      )}
    </NodeViewWrapper>
  );
}

export function ClashView({ deleteNode }: ReactNodeViewProps): ReactNode {
  return (
    <NodeViewWrapper className={classes.clash}>
      <Group justify="space-between" gap="xs">
        <Text size="xs" fw={600} flex="1 1 16em">
          Two people changed this passage at once. What was saved first is above, or was deleted. The other
          wording is below.
        </Text>
        {use(PartsContext).isEditable && (
          <Button size="compact-xs" variant="default" onClick={deleteNode}>
            Remove this line
          </Button>
        )}
      </Group>
    </NodeViewWrapper>
  );
}
