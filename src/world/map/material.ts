import { type Mapping, PLAIN_MAPPING } from '../../image/sampler.ts';
import { Texture } from '../../image/texture.ts';
import { Clip } from './clip.ts';

/** What a wall, floor, ceiling or sprite looks like. */
export interface Material {
  /** What plays when no other clip is asked for. A still image is a clip of one frame. */
  readonly idle: Clip;
  readonly clips: ReadonlyMap<string, Clip>;
  readonly mapping: Mapping;
  /** Drawn as it is, with no light, shade or fog. */
  readonly glows: boolean;
  /** Wrapped round the horizon when it is a ceiling. */
  readonly isSky: boolean;
}

export function plainMaterial(texture: Texture, glows = false): Material {
  return {
    idle: new Clip([{ texture, ticks: 1 }]),
    clips: new Map(),
    mapping: PLAIN_MAPPING,
    glows,
    isSky: false,
  };
}

export const colorMaterial = (color: number): Material => plainMaterial(Texture.ofColor(color), true);

/** One actor's place in its material's animations. */
export class Playback {
  clip: Clip;
  private name = 'idle';

  constructor(
    readonly material: Material,
    public startTick = 0,
  ) {
    this.clip = material.idle;
  }

  /** Starts the named clip, or the idle one if the material has no such clip. */
  restart(name: string, tick: number): void {
    this.name = name;
    this.clip = this.material.clips.get(name) ?? this.material.idle;
    this.startTick = tick;
  }

  /** Like `restart`, but lets the clip run on if it is already playing. Says whether it switched. */
  play(name: string, tick: number): boolean {
    if (name === this.name) return false;
    this.restart(name, tick);
    return true;
  }

  hasEnded(tick: number): boolean {
    return this.clip.hasEnded(tick - this.startTick);
  }
}
