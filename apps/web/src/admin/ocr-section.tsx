import { Button, Group, MultiSelect } from '@mantine/core';
import { routes, type WorkspaceOcr } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useAction, useApi } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { Section } from '../ui/page';
import { Loaded } from '../ui/states';

const NAMES = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

/** Tesseract's names mostly start with an ISO 639 code, as `chi_sim` does. */
function labelOf(value: string): string {
  const code = /^[a-z]{3}(?=_|$)/.exec(value)?.[0];
  const name = code && NAMES.of(code);
  return name ? `${name} (${value})` : value;
}

function LanguageForm({ languages, available, maxLanguages }: WorkspaceOcr): ReactNode {
  const { params } = useWorkspace();
  const [chosen, setChosen] = useState(languages);
  const save = useAction(routes.setOcrSettings, {
    done: 'Saved. Each case’s Documents page offers to read its scans again.',
  });
  const options = [...new Set([...available, ...languages])].map((value) => ({
    value,
    label: labelOf(value),
  }));
  return (
    <Group align="flex-end">
      <MultiSelect
        label="OCR languages"
        description={`The most used first, and at most ${maxLanguages}. The server’s operator can add more.`}
        data={options.sort((left, right) => left.label.localeCompare(right.label))}
        value={chosen}
        onChange={setChosen}
        maxValues={maxLanguages}
        searchable
        w={480}
      />
      <Button
        variant="default"
        disabled={chosen.length === 0 || chosen.join() === languages.join()}
        loading={save.isPending}
        onClick={() => save.mutate({ params, body: { languages: chosen } })}
      >
        Save languages
      </Button>
    </Group>
  );
}

export function OcrSection(): ReactNode {
  const settings = useApi(routes.getOcrSettings, { params: useWorkspace().params });
  return (
    <Section title="Scans and photos">
      <Loaded query={settings}>{(loaded) => <LanguageForm {...loaded} />}</Loaded>
    </Section>
  );
}
