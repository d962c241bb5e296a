import { Code, Table } from '@mantine/core';
import type { ReactNode } from 'react';

const EXAMPLES = [
  ['crate violins', 'Both words, in any form: “sell” finds “selling”'],
  ['"second van"', 'The phrase as written'],
  ['(van OR lorry) AND pier', 'Either word, and a third. Type AND, OR and NOT in capitals'],
  ['Quill -Orla', 'The first without the second. NOT does the same'],
  ['"paid berth"~4', 'Both, with at most four words between'],
  ['haul*', 'Words that begin so'],
  ['Brandt~', 'Words spelled nearly so'],
  ['from:quill to:"Bo Lund"', 'By sender and recipient. source: finds an author or outlet'],
  ['file:roster type:pdf', 'By a part of the file’s name, and by its type'],
  ['after:2023 before:2024-03-31', 'By date, leaving out the dates given. date:2024-03 finds that month'],
];

export function SyntaxHelp(): ReactNode {
  return (
    <Table aria-label="How to search" borderColor="var(--line)" verticalSpacing={6}>
      <Table.Tbody>
        {EXAMPLES.map(([example, meaning]) => (
          <Table.Tr key={example}>
            <Table.Td w={270}>
              <Code>{example}</Code>
            </Table.Td>
            <Table.Td>{meaning}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
