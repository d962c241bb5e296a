import { harbourTeam } from '../commons/testing/team';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();

it("shows what a colleague's marks pushed out, the dispute over it, and a reviewer the preview of a revert", async () => {
  const team = await harbourTeam(stage.server);
  const { ada, bo, params } = team;
  const cold = await team.run(ada);
  const best = cold.result.ranking.slice(0, 3).map(({ fragmentId }) => fragmentId);
  for (const id of best) await team.mark(bo, cold, id, 'reject');
  const bent = await team.run(ada);

  const tab = await stage.open(ada, casePath(params, `runs/${bent.id}`), { reducedMotion: 'reduce' });
  await tab.page.getByText(/Marks by Bo pushed \d fragments? out of the answer/).waitFor();
  await tab.button('Show what was pushed out').click();
  await tab.dialog().getByText('In the cold answer · Rejected by Bo').first().waitFor();
  await tab.button('Keep', tab.dialog()).first().click();
  await tab.dialog().getByText('Disputed').waitFor();
  await tab.review('commons-pushed-out');

  for (const id of best) await team.mark(ada, cold, id, 'keep');
  await tab.page.goto(casePath(params, 'commons'));
  await tab.page.getByText('Disputed', { exact: true }).nth(2).waitFor();
  await tab.review('commons-disputes');

  const reviewer = await stage.server.addPerson(params.workspaceId, 'reviewer', 'Cy');
  const inbox = await stage.open(reviewer, `/w/${params.workspaceId}/inbox`);
  await inbox.button('Preview a revert', inbox.page.getByRole('row').filter({ hasText: 'Bo (' })).click();
  await inbox.dialog().getByText('Harbour').waitFor();
  await inbox.review('commons-revert-preview');
});
