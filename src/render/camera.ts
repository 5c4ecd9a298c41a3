export { DEFAULT_FOV } from './viewport.ts';
