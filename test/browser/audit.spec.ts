import { auditExportSchema } from '@trails/contracts';
import { findAuditFault } from '@trails/ledger';
import { useBrowser } from './testing/browser';

const stage = useBrowser();

it('lets a reviewer take a checkpoint, export the log and find that export in it', async () => {
  const { analyst: reviewer, params } = await stage.newCase('reviewer');
  const tab = await stage.open(reviewer, `/w/${params.workspaceId}`);
  await tab.go('Audit log');

  const earlier = JSON.parse((await tab.download(tab.button('Take a checkpoint'))).bytes.toString());
  const log = JSON.parse((await tab.download(tab.button('Export the log'))).bytes.toString());

  expect(findAuditFault(auditExportSchema.parse(log), { earlier })).toBeNull();
  await tab.sees('audit.exported');
  await tab.review('audit');
  await tab.field('Action begins with').fill('nothing');
  await tab.sees('No entries match');
});
