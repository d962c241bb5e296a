import { notifications } from '@mantine/notifications';
import { Extension, Node } from '@tiptap/core';
import { Plugin } from '@tiptap/pm/state';
import { ReactNodeViewRenderer, type UseEditorOptions } from '@tiptap/react';
import { StarterKit } from '@tiptap/starter-kit';
import { type AnyNode, plainText } from '@trails/contracts';
import { capitalise } from '../../ui/format';
import classes from '../report.module.css';
import { FROM_SERVER, parseDocument } from './content';
import { CitationView, ClashView, PartView } from './node-views';
import { cleanPastedHtml } from './pasted-html';

/** Something that stands in the text whole. Its attributes are JSON in the clipboard, so it can be cut and pasted. */
function leaf(name: string, attributes: string[], view = PartView): Node {
  const inline = view === CitationView;
  const tag = inline ? 'span' : 'div';
  const readAttributes = ({ dataset }: HTMLElement): Record<string, unknown> | false => {
    try {
      return JSON.parse(dataset.attributes ?? '') as Record<string, unknown>;
    } catch {
      return false;
    }
  };
  return Node.create({
    name,
    group: inline ? 'inline' : 'block',
    inline,
    marks: '',
    atom: true,
    addAttributes: () =>
      Object.fromEntries(attributes.map((key) => [key, { rendered: false, parseHTML: () => null }])),
    parseHTML: () => [{ tag: `${tag}[data-report="${name}"]`, getAttrs: readAttributes }],
    renderHTML: ({ node }) => [
      tag,
      { 'data-report': name, 'data-attributes': JSON.stringify(node.attrs) },
      plainText(node.toJSON() as AnyNode),
    ],
    renderText: ({ node }) => plainText(node.toJSON() as AnyNode),
    addNodeView: () => ReactNodeViewRenderer(view),
  });
}

const ListItem = Node.create({
  name: 'listItem',
  content: 'paragraph (paragraph | list)*',
  defining: true,
  parseHTML: () => [{ tag: 'li' }],
  renderHTML: () => ['li', 0],
  addKeyboardShortcuts() {
    const { editor, name } = this;
    return {
      Enter: () => editor.commands.splitListItem(name),
      Tab: () => editor.commands.sinkListItem(name),
      'Shift-Tab': () => editor.commands.liftListItem(name),
    };
  },
});

/** Turns down an edit that the server would, at once and with the reason. One that shrinks the report may pass. */
const Limits = Extension.create({
  name: 'limits',
  addProseMirrorPlugins: () => [
    new Plugin({
      filterTransaction(change) {
        if (!change.docChanged || change.getMeta(FROM_SERVER)) return true;
        const { error } = parseDocument(change.doc);
        if (!error || (parseDocument(change.before).error && change.doc.nodeSize < change.before.nodeSize))
          return true;
        const message = `${capitalise(error.issues[0].message)}.`;
        notifications.show({
          id: 'report-limit',
          color: 'red',
          title: 'The report cannot hold that',
          message,
        });
        return false;
      },
    }),
  ],
});

const extensions = [
  StarterKit.configure({
    heading: { levels: [1, 2] },
    // Only checked evidence may look like a quotation.
    blockquote: false,
    code: false,
    codeBlock: false,
    horizontalRule: false,
    link: false,
    strike: false,
    underline: false,
    listItem: false,
    // It would make every reader's editor change the report.
    trailingNode: false,
  }),
  ListItem,
  Limits,
  leaf('citation', ['fragmentId'], CitationView),
  leaf('quotation', ['fragmentId', 'text']),
  leaf('answer', ['runId', 'rank']),
  leaf('matrix', ['hypothesisIds', 'rows']),
  leaf('chart', ['chartId']),
  leaf('chronology', []),
  leaf('clash', [], ClashView),
];

/** The editor's own style element would break the content security policy, so its rules are in our style sheet. */
export const editorOptions = (label: string): UseEditorOptions => ({
  extensions,
  injectCSS: false,
  editorProps: {
    attributes: { class: classes.text, role: 'textbox', 'aria-multiline': 'true', 'aria-label': label },
    transformPastedHTML: cleanPastedHtml,
    scrollMargin: 80,
    scrollThreshold: 80,
  },
});
