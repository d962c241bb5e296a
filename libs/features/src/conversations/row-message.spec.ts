import { readRowMessage } from './row-message';

it.each([
  ['ida@quay.example, piet@quay.example', ['ida@quay.example', 'piet@quay.example']],
  ['Ida Holm, Piet Tern', ['Ida Holm', 'Piet Tern']],
  ['Holm, Ida', ['Holm, Ida']],
  ['Holm, Ida; Tern, Piet', ['Holm, Ida', 'Tern, Piet']],
  [
    'Holm, Ida <ida@quay.example>, Tern, Piet <piet@quay.example>',
    ['Holm, Ida <ida@quay.example>', 'Tern, Piet <piet@quay.example>'],
  ],
  ['+4470090001,+4470090002', ['+4470090001', '+4470090002']],
])('tells the recipients in %j apart', (list, people) => {
  expect(readRowMessage(`From: Orla Quill; To: ${list}; Subject: Keys`).recipients).toEqual(people);
});
