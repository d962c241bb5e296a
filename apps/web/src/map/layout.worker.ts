import { layOut } from './layout';
import type { MapGraph } from './types';

addEventListener('message', ({ data }: MessageEvent<MapGraph>) => postMessage(layOut(data)));
