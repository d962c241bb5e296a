import type { ModelSettings } from '../routes';

/** Why keywords stand in for the on-device models that a workspace has chosen. */
export function describeStandIn(state: ModelSettings['local']['state']): string {
  const cause = state === 'failed' ? 'could not be downloaded' : 'are not downloaded yet';
  return `Keywords stand in for the on-device models, which ${cause}.`;
}
