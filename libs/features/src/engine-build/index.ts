export { engineBuild } from './engine-build';
