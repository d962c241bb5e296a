import { Button, Group } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { routes, routeUrl, tableNameSchema } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useCase } from '../app/scope';
import { capitalise } from '../ui/format';
import { Section } from '../ui/page';

export function TablesSection(): ReactNode {
  const { params, canExport } = useCase();
  if (!canExport) return null;
  const files = [
    ['Graph (GraphML)', routeUrl(routes.exportGraph, { params })],
    ...tableNameSchema.options.map((table) => [
      `${capitalise(table)} (CSV)`,
      routeUrl(routes.exportTable, { params: { ...params, table } }),
    ]),
  ];
  return (
    <Section
      title="For other tools"
      description="GraphML opens in graph tools such as Gephi and yEd, and CSV in any spreadsheet."
    >
      <Group gap="xs">
        {files.map(([label, url]) => (
          <Button
            key={url}
            component="a"
            href={url}
            download
            variant="default"
            leftSection={<IconDownload size={15} />}
          >
            {label}
          </Button>
        ))}
      </Group>
    </Section>
  );
}
