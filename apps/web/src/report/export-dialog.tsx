import { Code, Radio, Stack, Text } from '@mantine/core';
import { type ReportCheck, type ReportFormat, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useCase } from '../app/scope';
import { FormDialog } from '../ui/dialogs';
import { count } from '../ui/format';
import { saveFile } from '../ui/save-file';
import { Flags } from './flags';
import type { OpenReport } from './use-report';

interface Props {
  report: OpenReport;
  check?: ReportCheck;
  onClose: () => void;
}

export function ExportDialog({ report, check, onClose }: Props): ReactNode {
  const { params, canWrite } = useCase();
  const [format, setFormat] = useState<ReportFormat>('docx');
  const name = `case-report.${format}`;
  const download = async (): Promise<void> => {
    if (canWrite) await report.save();
    saveFile(name, await api(routes.exportReport, { params, query: { format } }));
  };
  return (
    <FormDialog
      title="Export the report"
      submitLabel="Download"
      size="lg"
      onSubmit={download}
      onClose={onClose}
    >
      <Text size="sm">
        Every quotation is compared with its source, and an index of{' '}
        {check ? count(check.exhibitCount, 'exhibit') : 'exhibits'} is added.
        {!report.isSaved && !canWrite && ' What this tab could not save is left out.'}
      </Text>
      <Flags flags={check?.flags} />
      <Radio.Group label="Format" value={format} onChange={(value) => setFormat(value)}>
        <Stack gap="xs" mt={6}>
          <Radio value="docx" label="Word" />
          <Radio value="html" label="One web page, ready to print" />
          <Radio
            value="zip"
            label="Signed zip, to hand over"
            description="Both, with the cited originals and their hashes. Each original goes whole: a workbook with all its rows, a message with its attachments."
          />
        </Stack>
      </Radio.Group>
      {format === 'zip' && check && (
        <div>
          <Text size="sm">Give the recipient this command, by another way than the zip:</Text>
          <Code style={{ overflowWrap: 'anywhere' }}>
            trails verify {name} --key={check.publicKey}
          </Code>
        </div>
      )}
    </FormDialog>
  );
}
