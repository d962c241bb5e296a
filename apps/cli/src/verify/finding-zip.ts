import type { Entry } from 'yauzl';
import { verify as verifyBundle } from './run-bundle';
import type { Verification, VerifyOptions } from './verification';
import type { OpenZip } from './zip';

const MOST_BUNDLE_BYTES = 2 ** 31;

export async function verify(zip: OpenZip, bundle: Entry, options: VerifyOptions): Promise<Verification> {
  const bytes = await zip.read(bundle, MOST_BUNDLE_BYTES);
  const { whole, report } = verifyBundle(
    { path: `${bundle.fileName} in ${zip.path}`, bytes, json: null },
    options,
  );
  const limit =
    'Only the run is checked. The finding’s text is not signed: compare the run hash under its Method.';
  return { whole, report: whole ? [...report, limit] : report };
}
