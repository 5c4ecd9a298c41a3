import { type Environment, guessColorMode } from '../../terminal/color-support.ts';
import type { ColorMode } from '../../terminal/encoding/palette.ts';
import type { TerminalSetup } from '../../terminal/terminal-setup.ts';
import type { Client } from '../client.ts';
import { gameHint } from '../input/game-controls.ts';
import { Keymap } from '../input/keymap.ts';
import type { Layout } from '../input/layouts.ts';
import { TypedKeys } from '../input/typed-keys.ts';
import { DEFAULT_SETTINGS, type Settings } from '../settings.ts';

/** One player's settings, and how they bear on a client, given what the terminal can do. */
export class Preferences {
  settings: Settings;
  private fitted: { readonly client: Client; readonly layout: Layout } | undefined;

  constructor(
    settings: Partial<Settings>,
    private readonly environment: Environment,
    private readonly setup: TerminalSetup,
  ) {
    this.settings = { ...DEFAULT_SETTINGS, ...settings };
  }

  get colorMode(): ColorMode {
    const { colors } = this.settings;
    return colors === 'auto' ? guessColorMode(this.environment, this.setup.identity) : colors;
  }

  fitPicture(client: Client): void {
    client.glyphs = this.setup.hasWideBlocks ? 'spaces' : this.settings.glyphs;
  }

  /** What was learnt of the keyboard is kept from one client to the next. */
  fitControls(client: Client, offersChat: boolean): void {
    const { layout, mouse, glyphs, repeatDelay } = this.settings;
    const { screen } = client;
    const before = this.fitted?.client;
    const isSameKeymap = before?.screen.controls === screen.controls && this.fitted?.layout === layout;
    client.keymap = isSameKeymap ? before.keymap : new Keymap(screen.controls, layout);
    if (client !== before) client.keyboard.typed = new TypedKeys(repeatDelay);
    client.mouse.steers = mouse === 'steer' && screen.controls.bindings.get('w') === 'forward';
    screen.setHint?.(
      gameHint({
        relabel: (keys) => client.keymap.relabel(keys),
        offersGlyphs: glyphs === 'half' && !this.setup.hasWideBlocks,
        offersChat,
        escape: screen.isGame ? 'menu' : 'quit',
      }),
    );
    this.fitted = { client, layout };
  }
}
