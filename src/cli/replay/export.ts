import { writePng } from '../../formats/images/png.ts';
import { OutputFile } from '../../formats/output-file.ts';
import { CastExport } from '../../replay/export/cast.ts';
import { type Observer, type Result, run } from '../../replay/runner.ts';
import type { Script } from '../../replay/script.ts';
import { kitString } from '../../terminal/kit.ts';
import { checkOutputSize, outputKind, requireNotInput } from '../output.ts';
import type { ReplayOptions } from './replay.ts';

const PROGRESS_AFTER_MS = 500;
/** On a terminal the line is rewritten. In a log each report is a line of its own. */
const PROGRESS_EVERY_MS = { terminal: 200, log: 5000 };
const BAR_LENGTH = 30;

export async function exportScript(script: Script, output: string, options: ReplayOptions): Promise<Result> {
  const kind = outputKind(output, ['png', 'gif', 'cast']);
  const scale = options.scale ?? (kind === 'gif' ? 4 : 1);
  checkOutputSize(script.largestSize.columns, 2 * script.largestSize.rows, scale);
  const gif = kind === 'gif' ? await import('../../replay/export/gif.ts') : undefined;

  const exporter = (file: OutputFile): Observer => {
    if (gif) return new gif.GifExport(file, script.largestSize, scale);
    if (kind === 'cast') return new CastExport(file, script.settings.size, options.exact ?? false);
    return { finish: (client) => file.write(writePng(client.picture().enlarge(scale))) };
  };
  requireNotInput(output, [script.file, script.settings.scene ?? '']);
  const file = new OutputFile(output);
  try {
    const result = run(script, options.update, withProgress(exporter(file), script.ticks));
    file.commit();
    return result;
  } finally {
    file.discard();
  }
}

/**
 * An export never yields to the event loop, so terminal-kit's own bar, which draws on a timer, would
 * not move.
 */
function withProgress(observer: Observer, totalTicks: number): Observer {
  const { stderr } = process;
  let nextReport = performance.now() + PROGRESS_AFTER_MS;
  let ticks = 0;
  let hasBar = false;
  return {
    afterTick(client): void {
      observer.afterTick?.(client);
      const share = ++ticks / totalTicks;
      if (performance.now() < nextReport) return;
      nextReport = performance.now() + PROGRESS_EVERY_MS[stderr.isTTY ? 'terminal' : 'log'];
      hasBar = stderr.isTTY;
      const bar = `[${'='.repeat(Math.round(share * BAR_LENGTH)).padEnd(BAR_LENGTH)}] `;
      stderr.write(
        hasBar ? `\rExporting ${bar}${Math.floor(share * 100)}%` : `Exporting: ${Math.floor(share * 100)}%\n`,
      );
    },
    finish(client): void {
      observer.finish?.(client);
      if (hasBar) stderr.write(`\r${kitString('eraseLine')}`);
    },
  };
}
