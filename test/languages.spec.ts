import { readSegment } from '@trails/documents';
import { buildGraph } from '@trails/graph';
import { createManifest, Walk } from '@trails/swarm';

/** A question, the text that answers it, one that shares only a name with that, and two that are unrelated. */
const CASES = {
  Chinese: [
    '谁取走了小提琴？',
    '王晓峰昨晚从仓库取走了小提琴。',
    '北港货运的司机是王晓峰。',
    '食堂周一供应汤。',
    '明天有大雨。',
  ],
  Korean: [
    '바이올린을 누가 가져갔나?',
    '김민준이 창고에서 바이올린도 챙겼다.',
    '북항운송의 운전기사는 김민준입니다.',
    '식당은 월요일에 문을 닫는다.',
    '내일 비가 온다.',
  ],
  Arabic: [
    'من أخذ الكمان؟',
    'غادر يوسف الحلبي المستودع ومعه كمان.',
    'يعمل يوسف الحلبي سائقا في شركة الشحن.',
    'يقدم المقصف الحساء.',
    'ستمطر غدا.',
  ],
  Russian: [
    'Кто забрал скрипку?',
    'Скрипки со склада вынес Олег Журавлёв.',
    'Фирма наняла Олега Журавлева водителем.',
    'В столовой подают суп.',
    'Завтра будет дождь.',
  ],
  German: [
    'Wer nahm eine Geige?',
    'Die Geigen holte Jörg Müller aus dem Lager.',
    'Als Fahrer arbeitet Jörg Müller seit Mai.',
    'Montags gibt es Suppe.',
    'Morgen regnet es.',
  ],
  French: [
    'Qui a pris le violon ?',
    'Les violons sont partis avec Hélène Aubry.',
    "La camionnette d'Hélène Aubry est verte.",
    'La cantine sert de la soupe.',
    'Il pleuvra demain.',
  ],
  Spanish: [
    '¿Quién sacó el violín?',
    'Los violines se los llevó Iñaki Ruiz.',
    'La furgoneta de Iñaki Ruiz es verde.',
    'El comedor sirve sopa.',
    'Mañana lloverá.',
  ],
  Polish: [
    'Kto zabrał dokument?',
    'Dokumenty wyniósł Paweł Żuk.',
    'Kierowcą jest Paweł Żuk.',
    'Stołówka podaje zupę.',
    'Jutro będzie padać.',
  ],
  'lower-case English': [
    'who took the violin',
    'orla quill left with the violins lol',
    'btw orla quill drives for brandt',
    'soup again on monday',
    'rain tomorrow',
  ],
  'text with a ligature and a split word': [
    'certificate investigation',
    'Orla Quill hid the certiﬁcate from the investi-\ngation.',
    'The van belongs to Orla Quill.',
    'Soup again.',
    'Rain tomorrow.',
  ],
};

it.each(Object.entries(CASES))('matches and links %s', async (_, [question, ...texts]) => {
  const readings = await Promise.all(
    texts.map((text) => readSegment({ name: 'a.txt', bytes: Buffer.from(text) })),
  );
  const graph = buildGraph(readings.map(({ segment }) => segment));
  const ranking = new Walk(graph, createManifest(graph, { question, seed: 'a' })).finish().ranking(2);
  expect(ranking.map(({ fragmentId }) => graph.fragment(graph.indexOf(fragmentId)).text)).toEqual(
    texts.slice(0, 2),
  );
});
