import { Keyboard } from '../../src/app/input/keyboard.ts';
import { TypedKeys } from '../../src/app/input/typed-keys.ts';
import { bind } from '../../src/app/screens/screen.ts';
import { TICK_MS } from '../../src/world/time.ts';

const BINDINGS = bind({
  forward: 'w',
  back: 's',
  'turn-right': 'l',
  map: 'm',
  fire: 'space',
  'strafe-left': 'a',
  run: 'r',
});

/** What a terminal with no release events sends for a key held from `start` to `end`. */
export function held(key, start, end, delay = 660, rate = 25) {
  const strokes = [[start, key]];
  for (let at = start + delay; at <= end; at += 1000 / rate) strokes.push([at, key]);
  return strokes;
}

/** Each tick's time and actions. */
export function run(strokes, duration, rememberedDelay) {
  const keyboard = new Keyboard(BINDINGS);
  keyboard.typed = new TypedKeys(rememberedDelay);
  const waiting = strokes.toSorted((a, b) => a[0] - b[0]);
  return Array.from({ length: Math.ceil(duration / TICK_MS) }, (_, tick) => {
    const now = tick * TICK_MS;
    while (waiting[0]?.[0] <= now) {
      const [at, key, phase = 'typed'] = waiting.shift();
      if (key === 'blur') keyboard.releaseAll();
      else keyboard.handle({ type: 'key', key, id: key, phase }, at);
    }
    return { now, ...keyboard.poll(now) };
  });
}

export const total = (ticks, action, perTick) =>
  ticks.reduce((sum, tick) => sum + ((tick[action] ?? 0) / 100) * perTick, 0);
export const during = (ticks, start, end) => ticks.filter(({ now }) => now >= start && now <= end);
