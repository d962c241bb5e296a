import { QueryObserver } from '@tanstack/react-query';
import { queryClient, refreshCase } from './client';

afterEach(() => queryClient.clear());

it('reads again when an event overtakes the first reply', async () => {
  const replies = [];
  const observer = new QueryObserver(queryClient, {
    queryKey: ['marks', { caseId: 'one' }],
    queryFn: () => new Promise((resolve) => replies.push(resolve)),
  });
  const stop = observer.subscribe(() => undefined);
  void refreshCase('one', [{ type: 'mark.set' }]);
  for (const reply of ['before the mark', 'after the mark']) {
    replies.shift()?.(reply);
    await new Promise((resolve) => setTimeout(resolve));
  }
  expect(observer.getCurrentResult().data).toBe('after the mark');
  stop();
});
