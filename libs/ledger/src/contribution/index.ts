export * from './contribution';
export * from './topic';
export * from './standing-marks';
