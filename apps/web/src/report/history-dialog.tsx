import { Button, Flex, Modal, NavLink, Paper, ScrollArea, Stack, Text } from '@mantine/core';
import { EditorContent, useEditor } from '@tiptap/react';
import { type ReportContent, routes } from '@trails/contracts';
import { type ReactNode, useMemo, useState } from 'react';
import { useApi, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { formatMoment } from '../ui/format';
import { PagedList } from '../ui/paged';
import { Loaded } from '../ui/states';
import { editorOptions } from './editor/extensions';
import { PartsContext } from './editor/node-views';
import { useCheck } from './use-check';

interface Props {
  /** Absent for those who may not write. */
  onRestore?: (content: ReportContent) => void;
  onClose: () => void;
}

const options = editorOptions('The chosen version');

function Preview({ content, version }: { content: ReportContent; version: number }): ReactNode {
  const editor = useEditor({ ...options, content, editable: false }, [content]);
  const parts = useCheck(content, version).data?.parts;
  return (
    <PartsContext value={useMemo(() => ({ parts, isEditable: false }), [parts])}>
      <Paper>
        <EditorContent editor={editor} />
      </Paper>
    </PartsContext>
  );
}

function Version({ version, onRestore, onClose }: Props & { version: number }): ReactNode {
  const stored = useApi(routes.getReport, { params: useCase().params, query: { version } }, { gcTime: 0 });
  return (
    <Loaded query={stored}>
      {({ content }) => (
        <Stack gap="sm">
          {onRestore && (
            <Button
              style={{ alignSelf: 'flex-end' }}
              onClick={() => {
                onRestore(content);
                onClose();
              }}
            >
              Restore version {version}
            </Button>
          )}
          <Preview content={content} version={version} />
        </Stack>
      )}
    </Loaded>
  );
}

export function HistoryDialog(props: Props): ReactNode {
  const versions = usePaged(routes.listReportVersions, { params: useCase().params }, { staleTime: 0 });
  const [chosen, choose] = useState<number>();
  const version = chosen ?? versions.items.at(0)?.number;
  return (
    <Modal opened onClose={props.onClose} title="History of the report" size={1040} centered={false}>
      <Flex direction={{ base: 'column', sm: 'row' }} gap="md">
        <ScrollArea.Autosize mah={{ base: 170, sm: '72vh' }} w={{ sm: 240 }} flex="none">
          <PagedList paged={versions} empty={<Text size="sm">Nothing has been saved yet.</Text>}>
            {(items) =>
              items.map(({ number, authors, savedAt }) => (
                <NavLink
                  key={number}
                  component="button"
                  active={number === version}
                  label={`Version ${number} · ${formatMoment(savedAt)}`}
                  description={authors.map(({ name }) => name).join(', ')}
                  onClick={() => choose(number)}
                />
              ))
            }
          </PagedList>
        </ScrollArea.Autosize>
        <Stack flex={1} miw={0}>
          {version !== undefined && <Version key={version} version={version} {...props} />}
        </Stack>
      </Flex>
    </Modal>
  );
}
