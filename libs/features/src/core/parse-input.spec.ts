import { routes } from '@trails/contracts';
import { parseInput } from './parse-input';

const account = {
  name: 'Ada',
  email: 'ada@example.com',
  password: 'correct horse battery',
  workspaceName: 'Claims',
};

test.each([
  [routes.createCase, { title: '   ' }, 'title: must not be empty'],
  [routes.createCase, {}, 'title: is missing'],
  [routes.startRun, { question: 'x'.repeat(2001) }, 'question: must have at most 2,000 characters'],
  [routes.startRun, { ticks: 201 }, 'ticks: must be at most 200'],
  [routes.startRun, { ticks: 1.5 }, 'ticks: must be a whole number'],
  [routes.startRun, { framings: ['one'] }, 'framings: must have exactly 3 items'],
  [routes.startRun, { scorer: 'x' }, 'scorer: must be keyword or local or llm'],
  [routes.startRun, { scope: { from: '20240-01-01' } }, 'scope.from: must be a date, such as 2024-03-26'],
  [
    routes.signUp,
    { ...account, email: 'ada@home' },
    'email: must be an e-mail address, such as name@example.com',
  ],
  [routes.checkLlm, { model: '' }, 'model: must be 1 to 200 printable characters'],
])('a refusal names the field and speaks plainly (%#)', (route, body, detail) => {
  expect(() => parseInput(route.body, body, 'body')).toThrow(new Error(detail));
});
