const mail = (from, to, day, text) =>
  `From: ${from}\r\nTo: ${to.join(', ')}\r\nDate: ${day} Mar 2024 10:00:00 +0000\r\nSubject: note ${day}\r\nMessage-ID: <${day}@harbour.example>\r\n\r\n${text}\r\n`;

const person = (name) => `${name} <${name.toLowerCase().replace(' ', '.')}@harbour.example>`;
const staff = ['Ines Harrow', 'Tomas Reed', 'Petra Lindqvist', 'Marcus Oyelaran', 'Hanna Brightwell'].map(
  person,
);
const report =
  'Witnesses said that Mr Viktor Szabo met Ms Orla Quill behind the customs shed shortly before the crate of violins vanished from the northern pier.';

/** Fiction. Only Orla Quill joins Viktor Szabo to Ines Harrow, who writes to her alone and to all the staff. */
export const chartFiles = {
  'private.eml': mail(staff[0], [person('Orla Quill')], 4, 'The gate will be open at ten.'),
  ...Object.fromEntries(
    [11, 12, 13].map((day) => [
      `all-${day}.eml`,
      mail(staff[0], staff.slice(1), day, `The canteen closes at ${day}.`),
    ]),
  ),
  'gazette.txt': report,
  'reprint.txt': `${report} Police are asking for help.`,
  'court.txt': 'Mr Viktor Szabo owes money to Dr Zephyr Vantongeren, the court heard.',
  'crew.csv': 'First name,Last name,Post\nAnton,Szabo,guard\nGreta,Mossberg,cook\n',
};
