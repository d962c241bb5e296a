import { Checkbox, Input, NumberInput, SimpleGrid, Stack, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { AskProps } from '../app/shared-props';
import { ColdOption } from '../commons/cold-option';
import { ScopeFields } from '../corrections/scope-fields';
import { FragmentSelect } from '../evidence/fragment-select';
import { glossary } from '../ui/term';

const NO_FRAMINGS = ['', '', ''];

/** Three framings or none. */
export function FramingFields({
  value = NO_FRAMINGS,
  onChange,
}: {
  value?: string[];
  onChange: (framings?: string[]) => void;
}): ReactNode {
  const change = (index: number, text: string): void => {
    const framings = value.with(index, text);
    onChange(framings.some(Boolean) ? framings : undefined);
  };
  return (
    <Input.Wrapper
      label="Framings"
      labelElement="div"
      description="The parts of the question, each searched for by itself. Give all three, or none to have the question split for you."
    >
      <Stack gap={6} mt={6}>
        {value.map((text, index) => (
          <TextInput
            key={index}
            aria-label={`Framing ${index + 1}`}
            required={value.some(Boolean)}
            maxLength={2000}
            value={text}
            onChange={(event) => change(index, event.currentTarget.value)}
          />
        ))}
      </Stack>
    </Input.Wrapper>
  );
}

export function RunOptions({ options, onChange }: AskProps): ReactNode {
  return (
    <Stack>
      <FramingFields value={options.framings} onChange={(framings) => onChange({ framings })} />
      <FragmentSelect
        label="Start fragment"
        description="Where the agents set out. Type words from it, or use “Start here” on any fragment."
        placeholder="The best matches for the question"
        clearable
        clearButtonProps={{ 'aria-label': 'Clear the start fragment' }}
        value={options.start ?? null}
        onChange={(start) => onChange({ start: start ?? undefined })}
      />
      <SimpleGrid cols={2}>
        <TextInput
          label="Seed"
          description="The same seed repeats a run on the same evidence and commons. The commons keeps changing, so run cold for an exact repeat."
          placeholder="Chosen for you"
          maxLength={200}
          value={options.seed ?? ''}
          onChange={(event) => onChange({ seed: event.currentTarget.value || undefined })}
        />
        <NumberInput
          label="Ticks"
          description={glossary.tick}
          placeholder="Default"
          min={1}
          max={200}
          allowDecimal={false}
          hideControls
          value={options.ticks ?? ''}
          onChange={(ticks) => onChange({ ticks: Number(ticks) || undefined })}
        />
      </SimpleGrid>
      <Checkbox
        label="Step through it by hand"
        checked={options.stepped ?? false}
        onChange={(event) => onChange({ stepped: event.currentTarget.checked })}
      />
      <ScopeFields options={options} onChange={onChange} />
      <ColdOption options={options} onChange={onChange} />
    </Stack>
  );
}
