import type { Editor } from '@tiptap/core';
import type { ReportInline, ReportNode } from '@trails/contracts';

export interface InsertProps {
  onInsert: (...nodes: (ReportNode | ReportInline)[]) => void;
  onClose: () => void;
}

/** A citation goes at the caret, and all else after the caret's block, with a paragraph to go on in. */
export function insertNodes(editor: Editor, nodes: (ReportNode | ReportInline)[]): void {
  const [node] = nodes;
  const { selection, doc } = editor.state;
  const { $to } = selection;
  const chain = editor.chain().focus();
  if (node.type === 'citation') {
    const content = $to.parent.isTextblock ? node : { type: 'paragraph', content: [node] };
    chain.insertContentAt($to.pos, content).run();
    return;
  }
  const isBlank = $to.depth === 1 && $to.parent.content.size === 0;
  const at = $to.depth === 0 ? $to.pos : isBlank ? $to.before(1) : $to.after(1);
  const next = doc.resolve(at).nodeAfter;
  const hasRoom = next?.isTextblock && next.content.size === 0;
  const blocks = [...nodes, ...(hasRoom ? [] : [{ type: 'paragraph' }])].map((each) =>
    editor.schema.nodeFromJSON(each),
  );
  chain
    .command(({ tr }) => Boolean(tr.insert(at, blocks)))
    .setTextSelection(at + nodes.length + 1)
    .scrollIntoView()
    .run();
}
