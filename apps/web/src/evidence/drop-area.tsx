import { Button, Group, Text, Title } from '@mantine/core';
import { IconCloudUpload, IconFile, IconFolder } from '@tabler/icons-react';
import { type ReactNode, useRef } from 'react';
import { type FileWithPath, useDropzone } from 'react-dropzone';
import { useCase } from '../app/scope';
import classes from './evidence.module.css';
import { sendFiles } from './uploads';

const FOLDER_INPUT = { webkitdirectory: '' };

function nameOf(file: FileWithPath): string {
  return (file.webkitRelativePath || file.path || file.name).replace(/^\.?\//, '');
}

export function DropArea({ roomy }: { roomy?: boolean }): ReactNode {
  const { params } = useCase();
  const folderInput = useRef<HTMLInputElement>(null);
  const send = (files: File[]): void =>
    void sendFiles(
      params,
      files.map((content) => ({ name: nameOf(content), content })),
    );
  const { getRootProps, getInputProps, isDragActive, open } = useDropzone({
    onDrop: send,
    noClick: true,
    noKeyboard: true,
  });
  return (
    <div
      {...getRootProps({ className: classes.drop })}
      data-active={isDragActive || undefined}
      data-roomy={roomy || undefined}
    >
      <input {...getInputProps({ 'aria-label': 'Files to add' })} />
      <input
        ref={folderInput}
        type="file"
        hidden
        aria-label="Folder to add"
        {...FOLDER_INPUT}
        onChange={({ currentTarget }) => {
          send([...(currentTarget.files ?? [])]);
          currentTarget.value = '';
        }}
      />
      <IconCloudUpload size={roomy ? 44 : 30} stroke={1.3} aria-hidden />
      <div className={classes.dropText}>
        <Title order={2}>Drop files or whole folders here</Title>
        <Text size="sm" c="dimmed">
          PDFs, scans, Word, spreadsheets, mail, web pages, text and zip files. Any that cannot be read is
          listed with the reason.
        </Text>
      </div>
      <Group gap="xs" wrap="nowrap">
        <Button variant="default" leftSection={<IconFile size={16} />} onClick={open}>
          Choose files
        </Button>
        <Button
          variant="default"
          leftSection={<IconFolder size={16} />}
          onClick={() => folderInput.current?.click()}
        >
          Choose a folder
        </Button>
      </Group>
    </div>
  );
}
