import { Option } from 'commander';

export const DATA_DIRECTORY_OPTION = new Option(
  '--data-dir <folder>',
  "the server's data folder, instead of TRAILS_DATA_DIR",
);
