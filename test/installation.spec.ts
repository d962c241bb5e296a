import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { satisfies, subset } from 'semver';
import { projectRoot } from './testing/served';

const read = (path) => readFileSync(join(projectRoot, path), 'utf8');

it('admits the Node versions that can start it, and no others', () => {
  const { node } = JSON.parse(read('package.json')).engines;
  const admitted = ['20.18.3', '20.19.0', '21.7.3', '22.11.0', '22.12.0', '23.11.0', '24.0.0'].filter(
    (version) => satisfies(version, node),
  );
  expect(admitted).toEqual(['20.19.0', '22.12.0', '24.0.0']);
});

it('runs no package that refuses a Node which it admits', () => {
  // Prisma's command line is `devOptional`: it builds the client, and the server never loads it.
  const { node } = JSON.parse(read('package.json')).engines;
  const unfit = Object.entries(JSON.parse(read('package-lock.json')).packages)
    .filter(([, { dev, devOptional, optional }]) => !dev && !devOptional && !optional)
    .filter(([, { engines }]) => !subset(node, engines?.node ?? '*'));
  expect(unfit.map(([path]) => path)).toEqual([]);
});

it("keeps the compose file's models in a volume that the image's user owns", () => {
  const compose = read('docker-compose.yml');
  const [, folder] = /TRAILS_MODELS_DIR: (\S+)/.exec(compose);
  expect(compose).toContain(`'models:${folder}'`);
  expect(/install -d -o node [^&]*/.exec(read('Dockerfile'))[0].split(' ')).toContain(folder);
});
