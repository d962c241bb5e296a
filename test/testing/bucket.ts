import { buffer } from 'node:stream/consumers';
import { serveOnLoopback } from '../../eval/stand-ins/loopback';

/** A bucket in one region that, like Google's, answers 404 to deleting a missing key. */
export async function startBucket(region = 'us-east-1') {
  const state = { objects: new Map(), locked: new Set(), calls: [] };
  const served = await serveOnLoopback(async (request, response) => {
    const refuse = (status, code, more = '') =>
      response.writeHead(status).end(`<Error><Code>${code}</Code>${more}</Error>`);
    const { method, headers } = request;
    const [, bucket, key] = request.url.split('/');
    const [, keyId, signedFor] = /Credential=(\w+)\/\d+\/([\w-]+)/.exec(headers.authorization);
    const body = await buffer(request);
    state.calls.push({ method, keyId, token: headers['x-amz-security-token'] });
    if (bucket !== 'evidence') return refuse(404, 'NoSuchBucket');
    if (signedFor !== region)
      return refuse(400, 'AuthorizationHeaderMalformed', `<Region>${region}</Region>`);
    if (state.locked.has(key)) return refuse(403, 'AccessDenied');
    if (method === 'PUT') state.objects.set(key, body);
    if (!state.objects.has(key)) return refuse(404, 'NoSuchKey');
    if (method === 'DELETE') state.objects.delete(key);
    response.end(method === 'GET' ? state.objects.get(key) : undefined);
  });
  const settings = {
    S3_URL: `${served.url}/evidence`,
    S3_ACCESS_KEY_ID: 'id',
    S3_SECRET_ACCESS_KEY: 'secret',
  };
  return { ...served, ...state, settings };
}
