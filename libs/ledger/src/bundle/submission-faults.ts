import type { Submission } from '@trails/contracts';
import { canonicalJson, isTypeInId, parseLinkId } from '@trails/graph';
import { ENGINE_VERSION, type Manifest } from '@trails/swarm';
import type { Issue } from './files';

/** What a difference in a part of the manifest means to the person who submitted it. */
const CAUSES: Partial<Record<keyof Manifest, string>> = {
  graphHash: 'The run was made on evidence that this server did not issue. Export a new snapshot.',
  parameters: 'The run used parameters of its own. Only the default ones can be submitted.',
  judgements: 'The run used model scores that this server did not issue. Run it without a model.',
  commons: 'The run read a commons. Only cold runs can be submitted.',
};

const FRAGMENT_ID = /^[0-9a-f]{20}-(f|([sprlo]\d{1,10}){1,5})(n\d{1,10})?$/;

/** Ids enter the case's chain for good, past any erasure, so no words may pass for one. */
function isTargetId(id: string): boolean {
  const link = parseLinkId(id);
  return link
    ? FRAGMENT_ID.test(link.from) && FRAGMENT_ID.test(link.to) && isTypeInId(link.type)
    : FRAGMENT_ID.test(id);
}

/** Why a submission cannot belong to the case as it is now, or null. */
export function findIssueFault(submission: Submission, current: Issue): string | null {
  if (submission.caseId !== current.caseId) return 'The run was made on a snapshot of another case.';
  if (
    submission.engineBuild !== current.engineBuild ||
    submission.manifest.engineVersion !== ENGINE_VERSION
  ) {
    return (
      `The run was made by another engine version (build ${submission.engineBuild}; the server has ` +
      `${current.engineBuild}, version ${ENGINE_VERSION}). Install the server's release and run it again.`
    );
  }
  if (submission.graphVersion > current.graphVersion) return CAUSES.graphHash!;
  if (submission.request.suppressed?.length)
    return 'The run suppresses fragments. A what-if adds nothing to the commons.';
  const stray = submission.deposits.findIndex(({ id }) => !isTargetId(id));
  return stray < 0 ? null : `The id of deposit ${stray + 1} is not a fragment or link id.`;
}

/** How a submitted manifest differs from the one that the server makes of the same request, or null. */
export function findManifestFault({ manifest: claimed }: Submission, issued: Manifest): string | null {
  const parts = Object.keys({ ...issued, ...claimed }) as (keyof Manifest)[];
  const part = parts.find((name) => canonicalJson(claimed[name]) !== canonicalJson(issued[name]));
  if (part === undefined) return null;
  return Object.hasOwn(CAUSES, part)
    ? CAUSES[part]!
    : `The manifest's "${part}" is not what this server makes of the run's request.`;
}
