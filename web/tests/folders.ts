import { join } from 'node:path';

export const root = join(import.meta.dirname, '../..');
export const site = join(root, 'build/paint-lab');
export const nativeReplay = join(root, 'build/release/bin/paint_lab_replay');
export const crumple = join(root, 'build/release/bin/crumple');
