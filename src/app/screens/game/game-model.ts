export { GameModel } from './game-screen.ts';
