/** Each month as it is written in English, German, French, Spanish, Italian, Portuguese, Dutch, Polish and Russian. */
const SPELLINGS = [
  'january januar jänner janvier janv enero ene gennaio janeiro januari stycznia января',
  'february februar février févr fevrier febrero febbraio fevereiro februari lutego февраля',
  'march märz mrz mars marzo março maart marca марта',
  'april avril avr abril abr aprile kwietnia апреля',
  'may mai mayo maggio maio mei maja мая',
  'june juni juin junio giugno junho czerwca июня',
  'july juli juillet juil julio luglio julho lipca июля',
  'august août aout agosto ago augustus sierpnia августа',
  'september sept septembre septiembre settembre setembro września сентября',
  'october oktober okt octobre octubre ottobre outubro października октября',
  'november novembre noviembre novembro listopada ноября',
  'december dezember dez décembre déc diciembre dic dicembre dezembro grudnia декабря',
];

const MONTHS = new Map(
  SPELLINGS.flatMap((names, index) =>
    [names.slice(0, 3), ...names.split(' ')].map((name): [string, number] => [name, index + 1]),
  ),
);

export function monthNumber(name: string): number | undefined {
  return MONTHS.get(name.toLowerCase());
}
