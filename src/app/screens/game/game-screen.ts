import { tangent, turnBetween } from '../../../math/trig.ts';
import { DEFAULT_FOV } from '../../../render/camera.ts';
import { type Framebuffer, SUPERSAMPLING } from '../../../render/framebuffer.ts';
import { Lightmap } from '../../../render/lightmap.ts';
import { drawMinimap } from '../../../render/minimap.ts';
import { drawDeath, drawPain, drawSights } from '../../../render/overlays.ts';
import { Raycaster } from '../../../render/raycaster.ts';
import type { Cells } from '../../../terminal/cells.ts';
import type { Drift } from '../../../terminal/encoding/row-shifter.ts';
import type { Player } from '../../../world/actors/player.ts';
import { enemyInSights } from '../../../world/actors/player-actions.ts';
import type { Level } from '../../../world/map/level.ts';
import { Match } from '../../../world/rules/match.ts';
import { TICKS_PER_SECOND } from '../../../world/time.ts';
import type { World } from '../../../world/world.ts';
import { type Actions, axis } from '../../input/actions.ts';
import { GAME_CONTROLS } from '../../input/game-controls.ts';
import { INK, PAPER } from '../panels.ts';
import { type Model, type ModelOptions, type Screen, type State } from '../screen.ts';
import { writeDeath, writeHint, writeNotice, writeScores, writeStatus, writeSummary } from './game-text.ts';

const HINT_TICKS = 6 * TICKS_PER_SECOND;
/** A player who has walked this many cells has found the keys. */
const HINT_WALK = 3;
const NOTICE_TICKS = 2.5 * TICKS_PER_SECOND;
const PAIN_TICKS = 14;
const DRAG_DEGREES_PER_PIXEL = 1;

export class GameModel implements Model {
  readonly match: Match;
  readonly fov: number;
  private readonly lightmaps: Lightmap[] = [];

  constructor(levels: readonly Level[], { seed = 0, fov = DEFAULT_FOV, isShared = false }: ModelOptions) {
    this.match = new Match(levels, seed, isShared);
    this.fov = fov;
  }

  get lightmap(): Lightmap {
    const { levelIndex, world } = this.match;
    return (this.lightmaps[levelIndex] ??= new Lightmap(world.level));
  }

  join(name: string): Screen {
    return new GameScreen(this, this.match.join(name));
  }

  step(): void {
    this.match.step();
  }
}

class GameScreen implements Screen {
  readonly controls = GAME_CONTROLS;
  drift: Drift | undefined;
  private readonly match: Match;
  private readonly joinTick: number;
  private raycaster: Raycaster | undefined;
  private showsMap = false;
  private showsScores = false;
  /** What was last drawn, and the tick until which it holds if the world stands still. */
  private drawn: { world: World; revision: number; angle: number; untilTick: number } | undefined;

  constructor(
    private readonly model: GameModel,
    private readonly player: Player,
  ) {
    this.match = model.match;
    this.joinTick = this.match.tick;
  }

  get isStale(): boolean {
    const { world } = this.match;
    return (
      this.drawn?.world !== world ||
      this.drawn.revision !== world.revision ||
      world.tick >= this.drawn.untilTick
    );
  }

  act(actions: Actions): void {
    this.player.intent = {
      walk: axis(actions, 'forward', 'back'),
      strafe: axis(actions, 'strafe-right', 'strafe-left'),
      turn: axis(actions, 'turn-right', 'turn-left'),
      look: axis(actions, 'look-up', 'look-down'),
      use: actions.use !== undefined,
      fire: actions.fire !== undefined,
    };
    if (actions.map) this.showsMap = !this.showsMap;
    if (actions.scores) this.showsScores = !this.showsScores;
    if (actions.map || actions.scores) this.drawn = undefined;
  }

  drag(columns: number, rows: number): void {
    this.player.aim(columns * DRAG_DEGREES_PER_PIXEL, -2 * rows * DRAG_DEGREES_PER_PIXEL);
    this.match.world.touch();
  }

  wheel(): void {}

  draw(framebuffer: Framebuffer, isBare: boolean): void {
    const { player, model } = this;
    const { world } = this.match;
    if (this.raycaster?.level !== world.level || this.raycaster.target !== framebuffer.samples) {
      this.raycaster = new Raycaster(world.level, model.lightmap, framebuffer.samples, model.fov);
    }
    const { camera, sprites, brush } = this.raycaster;
    this.raycaster.draw(world, player);
    if (!isBare) sprites.drawWeapon(player);
    framebuffer.downsample();
    if (!isBare) this.drawOverlays(framebuffer, camera.horizon / SUPERSAMPLING);

    const turn = turnBetween(this.drawn?.angle ?? player.angle, player.angle);
    const turnTangent = tangent(turn);
    const slides = turn !== 0 && Math.abs(turn) < model.fov / 2;
    this.drift = slides
      ? (column): number => camera.drift(column * SUPERSAMPLING, turnTangent) / SUPERSAMPLING
      : undefined;
    const timers = [
      this.joinTick + HINT_TICKS,
      player.noticeTick + NOTICE_TICKS,
      player.hurtTick + PAIN_TICKS,
    ];
    const untilTick = Math.min(brush.nextChange, ...timers.filter((tick) => tick > world.tick));
    this.drawn = { world, revision: world.revision, angle: player.angle, untilTick };
  }

  writeText(cells: Cells): void {
    const { match, player } = this;
    const { world } = match;
    for (const { player: other, x, y } of this.raycaster?.sprites.sightings ?? []) {
      const row = Math.max(0, Math.floor(y / SUPERSAMPLING / 2) - 1);
      cells.write(Math.round(x / SUPERSAMPLING - other.name.length / 2), row, other.name, INK, PAPER);
    }
    writeStatus(cells, match, player);
    if (world.tick < this.joinTick + HINT_TICKS && player.walked < HINT_WALK) writeHint(cells, match);
    if (world.tick < player.noticeTick + NOTICE_TICKS) writeNotice(cells, player.notice);
    if (this.showsScores) writeScores(cells, match);
    else if (world.isFinished) writeSummary(cells, match, player);
    else if (!player.isAlive) writeDeath(cells, match);
  }

  state(): State {
    const { x, y, angle, pitch, health, score, kills, isAlive } = this.player;
    const { world, levelIndex } = this.match;
    const status = world.isFinished ? 'finished' : isAlive ? 'playing' : 'dead';
    const keys = [...world.keys].sort().join(',') || 'none';
    return { position: [x, y], angle, pitch, health, score, kills, keys, level: levelIndex + 1, status };
  }

  leave(): void {
    this.match.leave(this.player);
  }

  private drawOverlays({ picture }: Framebuffer, horizon: number): void {
    const { player } = this;
    const { world } = this.match;
    if (!player.isAlive) drawDeath(picture);
    else if (world.tick < player.hurtTick + PAIN_TICKS) drawPain(picture);
    if (player.isAlive && player.weapon) {
      drawSights(picture, horizon, enemyInSights(world, player) !== undefined);
    }
    if (this.showsMap) drawMinimap(picture, world, player);
  }
}
