import { clamp } from '../../../math/scalar.ts';
import { wrapDegrees } from '../../../math/trig.ts';
import type { Framebuffer } from '../../../render/framebuffer.ts';
import { isSame } from '../../../render/view/is-same.ts';
import { type Shot, Viewport } from '../../../render/viewport.ts';
import type { Cells } from '../../../terminal/cells.ts';
import { type Intent, LONGEST_DELAY_TICKS, NO_INTENT, WAITING_TICKS } from '../../../world/actors/intent.ts';
import { Player, STEEPEST_PITCH } from '../../../world/actors/player.ts';
import type { Match } from '../../../world/rules/match.ts';
import { TICK_MS, TICKS_PER_SECOND } from '../../../world/time.ts';
import { type Actions, axis, WEAPON_ACTIONS } from '../../input/actions.ts';
import { DEFAULT_HINT, GAME_CONTROLS } from '../../input/game-controls.ts';
import { DIM_INK, PAPER, writeCentred } from '../panels.ts';
import type { Hint, Screen } from '../screen.ts';
import { type CameraPose, flown } from './free-camera.ts';
import { describePlace, type GameState, stateOf } from './game-state.ts';
import { describeHud, type Hud } from './hud.ts';
import { writeHud } from './hud-layout.ts';

const HINT_TICKS = 6 * TICKS_PER_SECOND;
/** A player who has walked this many cells has found the keys. */
const HINT_WALK = 3;
const DRAG_DEGREES_PER_PIXEL = 1;
/** A dead player sees their own end for this long, before they watch someone else. */
const DYING_TICKS = TICKS_PER_SECOND;
const FLYING_CAPTION = 'Flying · X Z up, down · V lands';

/** One player's window on a match: turns their actions into an intent, and the world into a picture and text. */
export class GameScreen implements Screen {
  readonly controls = GAME_CONTROLS;
  /** While it is set, the player has this intent, whatever the keys say. */
  steering: Intent | undefined;
  /** While it is set, the picture is from here. */
  freeCamera: CameraPose | undefined;
  /** Whether the keys move the free camera, and not the player. */
  isFlying = false;
  /** Ticks. */
  delay = 0;
  private readonly joinTick: number;
  private hint: Hint = DEFAULT_HINT;
  private showsMap = false;
  private showsScores = false;
  /** What the mouse and the wheel have asked for since the last tick. */
  private aim = { turn: 0, look: 0 };
  private wheelSteps = 0;
  /** How many times a waiting player has asked to watch someone else. */
  private watchedOffset = 0;
  private wasFiring = false;
  private drawnWords: unknown;
  private readonly viewport = new Viewport();

  constructor(
    readonly match: Match,
    readonly player: Player,
    private fov: number,
  ) {
    this.joinTick = match.tick;
  }

  get isGame(): boolean {
    const { rules, world } = this.match;
    const { weapons, tiles, triggers } = world.level;
    const hasExit =
      tiles.some((tile) => tile.isExit) ||
      triggers.some(({ effects }) => effects.some(({ kind }) => kind === 'exit'));
    return rules.isShared || weapons.length > 0 || hasExit;
  }

  get isStale(): boolean {
    return this.viewport.isStale(this.shot(false)) || !isSame(this.words, this.drawnWords);
  }

  get drift(): Screen['drift'] {
    return this.viewport.drift;
  }

  act(actions: Actions): void {
    const { player, aim, match } = this;
    const wheeled =
      this.wheelSteps === 0
        ? undefined
        : player.inventory.stepsFrom(player.inventory.weapon, this.wheelSteps);
    const intent: Intent = {
      walk: axis(actions, 'forward', 'back'),
      strafe: axis(actions, 'strafe-right', 'strafe-left'),
      turn: axis(actions, 'turn-right', 'turn-left'),
      look: axis(actions, 'look-up', 'look-down'),
      aimTurn: aim.turn,
      aimLook: aim.look,
      run: actions.run !== undefined,
      use: actions.use !== undefined,
      fire: actions.fire !== undefined,
      weapon: slotAskedFor(actions) || (wheeled?.slot ?? 0),
      delay: this.delay,
    };
    if (actions.fly && !match.rules.isShared) {
      this.freeCamera = this.isFlying ? undefined : this.pose;
      this.isFlying = !this.isFlying;
    }
    aim.turn = aim.look = this.wheelSteps = 0;
    if (this.isFlying && this.freeCamera) {
      this.freeCamera = flown(this.freeCamera, intent, axis(actions, 'rise', 'sink'), match.world.level);
    }
    player.intent = this.steering ?? (this.isFlying ? NO_INTENT : intent);
    this.viewport.observe(match.world, player);
    if (actions.map) this.showsMap = !this.showsMap;
    if (actions.scores) this.showsScores = !this.showsScores;
    if (intent.fire && !this.wasFiring && player.hasExited) this.watchedOffset++;
    this.wasFiring = intent.fire;
  }

  drag(columns: number, rows: number): void {
    const { aim, player } = this;
    if (!this.isFlying && (!player.isPlaying || this.match.world.isFinished)) return;
    const { pitch } = this.freeCamera ?? player;
    aim.turn += columns * DRAG_DEGREES_PER_PIXEL;
    aim.look = clamp(
      aim.look - 2 * rows * DRAG_DEGREES_PER_PIXEL,
      -STEEPEST_PITCH - pitch,
      STEEPEST_PITCH - pitch,
    );
  }

  wheel(steps: number): void {
    this.wheelSteps += steps;
  }

  setRoundTrip(milliseconds: number): void {
    // Only others can be seen late. A change of under a tick is jitter, which would bloat a recording.
    const ticks = this.match.rules.isShared ? milliseconds / TICK_MS + WAITING_TICKS : 0;
    if (Math.abs(ticks - this.delay) >= 0.75) this.delay = Math.min(LONGEST_DELAY_TICKS, Math.round(ticks));
  }

  setHint(hint: Hint): void {
    this.hint = hint;
    this.drawnWords = undefined;
  }

  setFov(fov: number): void {
    this.fov = fov;
  }

  whereabouts(): string {
    return describePlace(this.match.world.terrain, this.pose);
  }

  draw(framebuffer: Framebuffer, isBare: boolean): void {
    this.viewport.draw(framebuffer, this.shot(isBare));
    this.drawnWords = this.words;
  }

  writeText(cells: Cells): void {
    const { hud, showsHint } = this.words;
    for (const { player, x, y } of this.viewport.heads) {
      const row = Math.max(0, Math.floor(y / 2) - 1);
      cells.write(Math.round(x - player.name.length / 2), row, player.name, player.color, PAPER);
    }
    const hint = showsHint ? this.hint(cells.columns, this.player.weapon !== undefined) : '';
    if (hint !== '') writeCentred(cells, 0, hint, DIM_INK);
    writeHud(cells, hud);
  }

  state(): GameState {
    return stateOf(this.match, this.player, this.aimed(poseOf(this.player), !this.isFlying));
  }

  leave(): void {
    this.match.leave(this.player);
  }

  private shot(isBare: boolean): Shot {
    const { match, watched, fov, showsMap, pose, freeCamera } = this;
    const { angle, pitch } = pose;
    const isAimedAhead = !freeCamera && (angle !== watched.angle || pitch !== watched.pitch);
    // A stand-in shows the mouse's aim, since only a tick may turn the player.
    const player: Player = isAimedAhead ? Object.assign(Object.create(watched), { angle, pitch }) : watched;
    return { world: match.world, player, fov, isBare, showsMap, camera: freeCamera && pose };
  }

  /** A player who is dead, or waits at the exit, looks through the eyes of their killer or of a friend. */
  private get watched(): Player {
    const { player, match } = this;
    if (player.isPlaying || match.world.tick - player.hurtTick < (player.isAlive ? 0 : DYING_TICKS)) {
      return player;
    }
    const killer = player.isAlive ? undefined : player.lastWound?.by;
    const others = match.players.filter((other) => other.isPlaying);
    if (killer instanceof Player && others.includes(killer)) return killer;
    return others[this.watchedOffset % others.length] ?? player;
  }

  /** Alone, the view follows the mouse at once. On a server the tick that takes it may be a moment late. */
  private get pose(): CameraPose {
    if (this.freeCamera) return this.aimed(this.freeCamera, this.isFlying);
    return this.aimed(poseOf(this.watched), !this.match.rules.isShared);
  }

  private get words(): { hud: Hud; showsHint: boolean } {
    const { match, player, showsScores, watched } = this;
    const hud = describeHud(match, player, { showsScores, watched });
    return {
      hud: this.isFlying ? { ...hud, caption: FLYING_CAPTION } : hud,
      showsHint:
        match.world.tick < this.joinTick + HINT_TICKS && player.walked < HINT_WALK && !this.freeCamera,
    };
  }

  /** A pose as the next tick will leave it, given what the mouse has done. */
  private aimed(pose: CameraPose, followsMouse: boolean): CameraPose {
    const { turn, look } = this.aim;
    return followsMouse ? { ...pose, angle: wrapDegrees(pose.angle + turn), pitch: pose.pitch + look } : pose;
  }
}

const SLOTS = new Map<string, number>(WEAPON_ACTIONS.map((action, i) => [action, i + 1]));

/** 0 for none. A tick has few actions, so those are looked through, and not the nine. */
function slotAskedFor(actions: Actions): number {
  let slot = 0;
  for (const action in actions) slot = Math.max(slot, SLOTS.get(action) ?? 0);
  return slot;
}

const poseOf = ({ x, y, viewZ, angle, pitch }: Player): CameraPose => ({ x, y, z: viewZ, angle, pitch });
