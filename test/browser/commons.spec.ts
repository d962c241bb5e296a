import { routes } from '@trails/contracts';
import { harbourTeam } from '../commons/testing/team';
import { harbourJoin } from '../testing/evidence';
import { until } from '../testing/person';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();

it('marks with one click, shows a colleague whose trails their run stood on, and compares it with a cold one', async () => {
  const team = await harbourTeam(stage.server);
  const { ada, bo, params } = team;
  const labels = async () => (await ada.api(routes.listMarks, { params })).items.map(({ label }) => label);
  await ada.upload(params, { 'later.txt': 'Brandt Haulage paid for a second berth by cheque.' });
  const first = await team.run(ada, { question: harbourJoin });
  const tab = await stage.open(ada, casePath(params, `runs/${first.id}`), { reducedMotion: 'reduce' });
  const marksOn = (target) =>
    tab.page.getByRole('list', { name: 'Corridor' }).getByRole('group', { name: `Marks on this ${target}` });

  await tab.button('Judge or correct this link').first().click();
  await tab.button('Keep', marksOn('link').first()).click();
  await marksOn('link').getByRole('button', { pressed: true }).click();
  await tab.button('Supports', marksOn('fragment').first()).click();
  await tab.button('Reject', marksOn('fragment').last()).click();
  await until(async () => (await labels()).sort().join() === 'reject,supports');
  await tab.button('Keep', marksOn('link').first()).scrollIntoViewIfNeeded();
  await tab.review('commons-marks');
  // One colleague's rejection of a fragment does not break so strong a chain.
  await team.mark(ada, first, first.result.corridors[0].steps.at(-1).link.id, 'reject', 'link');

  const warm = await team.run(bo, { question: harbourJoin });
  const other = await stage.open(bo, casePath(params, `runs/${warm.id}`), { reducedMotion: 'reduce' });
  await other.sees('Warm run, on the trails of Ada (100%)');
  await other.sees('Supports: Ada');
  await other.review('commons-warm');
  await other.button('Details').click();
  await other
    .dialog()
    .getByText(/^Reject: /)
    .first()
    .waitFor();
  await other.review('commons-whose-trails');
  await other.page.keyboard.press('Escape');

  expect((await other.download(other.button('Download bundle'))).bytes.toString()).toContain(warm.hash);
  await other.button('Compare with cold').click();
  await other.region('Without the commons').getByText('Only in this run').first().waitFor();
  await other.sees('keeps 2 of the first corridor’s 3 steps, and adds 1');
  await other.review('commons-compare');

  await other.go('Commons');
  await other.sees('2 runs and 3 marks');
  await other.review('commons-page');
  expect((await other.download(other.button('Download snapshot'))).name).toBe('case.snapshot');
});
