import { DEFAULT_FOV } from '../render/camera.ts';
import { type Framebuffer, SUPERSAMPLING } from '../render/framebuffer.ts';
import { Lightmap } from '../render/lightmap.ts';
import { drawMinimap } from '../render/minimap.ts';
import { drawDeath, drawPain, drawSights } from '../render/overlays.ts';
import { Raycaster } from '../render/raycaster.ts';
import type { Cells } from '../terminal/cells.ts';
import type { Drift } from '../terminal/row-shifter.ts';
import { Campaign } from '../world/campaign.ts';
import type { Level } from '../world/level.ts';
import type { Player } from '../world/player.ts';
import { enemyInSights } from '../world/player-actions.ts';
import { TICKS_PER_SECOND } from '../world/time.ts';
import { tangent, turnBetween } from '../world/trig.ts';
import type { World } from '../world/world.ts';
import { type Actions, axis } from './actions.ts';
import { writeDeath, writeHint, writeNotice, writeScores, writeStatus, writeSummary } from './game-text.ts';
import { INK, PAPER } from './panels.ts';
import { bind, type Controls, type Screen, type Stage, type StageOptions, type State } from './stage.ts';

const HINT_TICKS = 6 * TICKS_PER_SECOND;
/** A player who has walked this many cells has found the keys. */
const HINT_WALK = 3;
const NOTICE_TICKS = 2.5 * TICKS_PER_SECOND;
const PAIN_TICKS = 14;
const DRAG_DEGREES_PER_PIXEL = 1;

const CONTROLS: Controls = {
  bindings: bind({
    forward: 'w up',
    back: 's down',
    'strafe-left': 'a',
    'strafe-right': 'd',
    'turn-left': 'left j',
    'turn-right': 'right l',
    'look-up': 'i page-up',
    'look-down': 'k page-down',
    use: 'e enter',
    fire: 'space',
    map: 'm',
    scores: 'tab',
  }),
  help: [
    ['W S  ↑ ↓', 'walk'],
    ['A D', 'strafe'],
    ['← →  J L', 'turn'],
    ['I K  PgUp PgDn', 'look up and down'],
    ['mouse drag', 'look around'],
    ['E  Enter', 'use'],
    ['Space', 'fire'],
    ['M', 'map'],
    ['Tab', 'scores'],
  ],
};

export class GameStage implements Stage {
  readonly campaign: Campaign;
  readonly fov: number;
  private readonly lightmaps: Lightmap[] = [];

  constructor(levels: readonly Level[], { seed = 0, fov = DEFAULT_FOV, isShared = false }: StageOptions) {
    this.campaign = new Campaign(levels, seed, isShared);
    this.fov = fov;
  }

  get lightmap(): Lightmap {
    const { levelIndex, world } = this.campaign;
    return (this.lightmaps[levelIndex] ??= new Lightmap(world.level));
  }

  join(name: string): Screen {
    return new GameScreen(this, this.campaign.join(name));
  }

  step(): void {
    this.campaign.step();
  }
}

class GameScreen implements Screen {
  readonly controls = CONTROLS;
  drift: Drift | undefined;
  private readonly campaign: Campaign;
  private readonly joinTick: number;
  private raycaster: Raycaster | undefined;
  private showsMap = false;
  private showsScores = false;
  /** What was last drawn, and the tick until which it holds if the world stands still. */
  private drawn: { world: World; revision: number; angle: number; untilTick: number } | undefined;

  constructor(
    private readonly stage: GameStage,
    private readonly player: Player,
  ) {
    this.campaign = stage.campaign;
    this.joinTick = this.campaign.tick;
  }

  get isStale(): boolean {
    const { world } = this.campaign;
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
    this.campaign.world.touch();
  }

  wheel(): void {}

  draw(framebuffer: Framebuffer, isBare: boolean): void {
    const { player, stage } = this;
    const { world } = this.campaign;
    if (this.raycaster?.level !== world.level || this.raycaster.target !== framebuffer.samples) {
      this.raycaster = new Raycaster(world.level, stage.lightmap, framebuffer.samples, stage.fov);
    }
    const { camera, sprites, brush } = this.raycaster;
    this.raycaster.draw(world, player);
    if (!isBare) sprites.drawWeapon(player);
    framebuffer.downsample();
    if (!isBare) this.drawOverlays(framebuffer, camera.horizon / SUPERSAMPLING);

    const turn = turnBetween(this.drawn?.angle ?? player.angle, player.angle);
    const turnTangent = tangent(turn);
    const slides = turn !== 0 && Math.abs(turn) < stage.fov / 2;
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
    const { campaign, player } = this;
    const { world } = campaign;
    for (const { player: other, x, y } of this.raycaster?.sprites.sightings ?? []) {
      const row = Math.max(0, Math.floor(y / SUPERSAMPLING / 2) - 1);
      cells.write(Math.round(x / SUPERSAMPLING - other.name.length / 2), row, other.name, INK, PAPER);
    }
    writeStatus(cells, campaign, player);
    if (world.tick < this.joinTick + HINT_TICKS && player.walked < HINT_WALK) writeHint(cells, campaign);
    if (world.tick < player.noticeTick + NOTICE_TICKS) writeNotice(cells, player.notice);
    if (this.showsScores) writeScores(cells, campaign);
    else if (world.isFinished) writeSummary(cells, campaign, player);
    else if (!player.isAlive) writeDeath(cells, campaign);
  }

  state(): State {
    const { x, y, angle, pitch, health, score, kills, isAlive } = this.player;
    const { world, levelIndex } = this.campaign;
    const status = world.isFinished ? 'finished' : isAlive ? 'playing' : 'dead';
    const keys = [...world.keys].sort().join(',') || 'none';
    return { position: [x, y], angle, pitch, health, score, kills, keys, level: levelIndex + 1, status };
  }

  leave(): void {
    this.campaign.leave(this.player);
  }

  private drawOverlays({ picture }: Framebuffer, horizon: number): void {
    const { player } = this;
    const { world } = this.campaign;
    if (!player.isAlive) drawDeath(picture);
    else if (world.tick < player.hurtTick + PAIN_TICKS) drawPain(picture);
    if (player.isAlive && player.weapon) {
      drawSights(picture, horizon, enemyInSights(world, player) !== undefined);
    }
    if (this.showsMap) drawMinimap(picture, world, player);
  }
}
