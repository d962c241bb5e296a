import { Alert, Button, Group, Paper, Stack, Text } from '@mantine/core';
import { IconDownload, IconHistory } from '@tabler/icons-react';
import { EditorContent } from '@tiptap/react';
import { routes, type StoredReport } from '@trails/contracts';
import { type ReactNode, useMemo, useState } from 'react';
import { messageOf } from '../api/client';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { CasebookFrame } from '../casebook/casebook-frame';
import { ErrorAlert, Loaded } from '../ui/states';
import { PartsContext } from './editor/node-views';
import { ExportDialog } from './export-dialog';
import { Flags } from './flags';
import { HistoryDialog } from './history-dialog';
import { InsertMenu } from './insert/insert-menu';
import classes from './report.module.css';
import { FormatTools } from './toolbar';
import { useCheck } from './use-check';
import { type OpenReport, useReport } from './use-report';

function SaveTrouble({ isSaved, error }: OpenReport): ReactNode {
  const { canWrite, state } = useCase();
  if (isSaved || (canWrite && !error)) return null;
  const barred = state.closed ? 'The case is closed.' : 'You may no longer change this case.';
  return (
    <Alert color="red" title="Your latest changes are not saved">
      {canWrite ? messageOf(error) : barred} This tab keeps them, and saves them as soon as it can.
    </Alert>
  );
}

function statusOf({ isSaved, error, saved }: OpenReport, canWrite: boolean): string {
  if (!isSaved) return error || !canWrite ? 'Not saved' : 'Saving…';
  if (saved.revision === 0) return 'Nothing is written yet';
  return canWrite ? 'Saved' : 'Read only';
}

function Report({ latest }: { latest: StoredReport }): ReactNode {
  const { canWrite, canExport } = useCase();
  const report = useReport(latest);
  const check = useCheck(report.saved.content);
  const [dialog, setDialog] = useState<'history' | 'export'>();
  const close = (): void => setDialog(undefined);
  const parts = check.data?.parts;
  const shown = useMemo(() => ({ parts, isEditable: canWrite }), [parts, canWrite]);
  return (
    <Stack className={classes.sheet}>
      <SaveTrouble {...report} />
      <Flags flags={check.data?.flags} />
      <ErrorAlert error={!report.error && check.error} />
      <Paper>
        <Group className={classes.toolbar} gap="xs">
          {canWrite && <InsertMenu editor={report.editor} />}
          {canWrite && <FormatTools editor={report.editor} />}
          <Text size="xs" c={report.error ? 'var(--against)' : 'dimmed'} role="status" flex="1 0 4.5em">
            {statusOf(report, canWrite)}
          </Text>
          <Button
            size="compact-sm"
            variant="default"
            leftSection={<IconHistory size={15} />}
            onClick={() => setDialog('history')}
          >
            History
          </Button>
          {canExport && (
            <Button
              size="compact-sm"
              leftSection={<IconDownload size={15} />}
              onClick={() => setDialog('export')}
            >
              Export
            </Button>
          )}
        </Group>
        <PartsContext value={shown}>
          <EditorContent editor={report.editor} />
        </PartsContext>
      </Paper>
      {dialog === 'history' && (
        <HistoryDialog onRestore={canWrite ? report.restore : undefined} onClose={close} />
      )}
      {dialog === 'export' && <ExportDialog report={report} check={check.data} onClose={close} />}
    </Stack>
  );
}

export default function ReportPage(): ReactNode {
  // The cache does not follow this tab's own saves, so an old copy of it must not open.
  const latest = useApi(
    routes.getReport,
    { params: useCase().params },
    { gcTime: 0, refreshOn: ({ type }) => /^(report|documents)\./.test(type) },
  );
  return (
    <CasebookFrame
      title="Report"
      description="One report for the whole case, which its analysts write together."
    >
      <Loaded query={latest}>{(stored) => <Report latest={stored} />}</Loaded>
    </CasebookFrame>
  );
}
