import type { Document } from '../../../formats/document.ts';
import { ADDRESS_MODES, type AddressMode } from '../../../image/sampler.ts';
import { Texture } from '../../../image/texture.ts';
import { type Framebuffer } from '../../../render/framebuffer.ts';
import { drawImage } from '../../../render/image-view.ts';
import type { Size } from '../../../terminal/cells.ts';
import type { Actions } from '../../input/actions.ts';
import { bind, type Controls, type Model, type StateOf, type Vocabulary, vocabulary } from '../screen.ts';
import { PAN_KEYS, VIEWER_HELP, VIEWER_KEYS, VIEWER_STATE, Viewer, ViewerModel } from './viewer.ts';

const CONTROLS: Controls = {
  bindings: bind({ ...VIEWER_KEYS, 'actual-size': '1', 'address-mode': 'm' }),
  placed: PAN_KEYS,
  quitKey: 'q',
  help: [
    ['1', 'own size, or fitted'],
    ['M', 'border, wrap, mirror or clamp'],
    ['mouse drag', 'pan'],
    ...VIEWER_HELP,
  ],
};

export const IMAGE_STATE = { ...VIEWER_STATE, fit: ['window', 'actual'], address: ADDRESS_MODES } as const;

export const IMAGE_VOCABULARY: Vocabulary = vocabulary(CONTROLS, IMAGE_STATE);

export const imageModel = (document: Document & { kind: 'image' }): Model =>
  new ViewerModel(document, ({ image }) => new Texture(image), ImageScreen);

class ImageScreen extends Viewer<Texture> {
  readonly controls = CONTROLS;
  private isFitted = true;
  private mode: AddressMode = 'border';

  protected dragBy(columns: number, rows: number, size: Size): void {
    this.panBy(columns / (2 * size.rows), rows / size.rows);
  }

  override state(): StateOf<typeof IMAGE_STATE> {
    return { ...super.state(), fit: this.fit, address: this.mode };
  }

  protected adjust(actions: Actions): void {
    if (actions['address-mode']) {
      this.mode = ADDRESS_MODES[(ADDRESS_MODES.indexOf(this.mode) + 1) % ADDRESS_MODES.length];
    }
    if (actions['actual-size']) {
      super.reset();
      this.isFitted = !this.isFitted;
    }
  }

  protected override reset(): void {
    super.reset();
    this.isFitted = true;
    this.mode = 'border';
  }

  protected drawSamples({ samples, picture, supersampling }: Framebuffer): void {
    const texture = this.subject;
    const scale =
      this.zoom *
      (this.isFitted ? Math.min(picture.width / texture.width, picture.height / texture.height) : 1);
    // The corner sits on a whole pixel, so that at its own size the image is exact.
    const left = Math.floor((picture.width - texture.width * scale) / 2 + this.panX * picture.height + 1e-6);
    const top = Math.floor((picture.height - texture.height * scale) / 2 + this.panY * picture.height + 1e-6);
    drawImage(samples, texture, left * supersampling, top * supersampling, scale * supersampling, this.mode);
  }

  protected status(): string {
    const { width, height } = this.subject;
    return `${width}x${height} · ${this.isFitted ? 'fitted' : 'own size'} × ${this.zoom.toFixed(2)} · ${this.mode}`;
  }

  private get fit(): 'window' | 'actual' {
    return this.isFitted ? 'window' : 'actual';
  }
}
