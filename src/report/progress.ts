import { counted } from '../shared/figures.ts';
import type { OnProgress, Progress } from '../shared/progress.ts';
import { clipped, oneLine, withoutCommands } from './printable.ts';

export interface ProgressStream {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
}

const redrawMs = 100;
const logMs = 10_000;
const eraseLine = '\r\u001b[K';

function timeLeft(seconds: number): string {
  return seconds < 90 ? `${Math.max(1, Math.round(seconds))} s` : `${Math.round(seconds / 60)} min`;
}

function progressText({ stage, runs, settled, bands, secondsLeft }: Progress): string {
  const facts = [
    runs && counted(runs, 'run'),
    bands && `${settled ?? 0} of ${counted(bands, 'band')} settled`,
    secondsLeft && Number.isFinite(secondsLeft) && `about ${timeLeft(secondsLeft)} left`,
  ].filter(Boolean);
  return withoutCommands(oneLine(facts.length > 0 ? `${stage}: ${facts.join(', ')}` : stage));
}

/** One live line on a terminal. A log gets a line every ten seconds, so a quick run leaves none. */
export function progressPrinter(stream: ProgressStream): { onProgress: OnProgress; done: () => void } {
  const live = stream.isTTY === true;
  let latest: Progress | undefined;
  let shown = '';
  let drawnAt = live ? -Infinity : Date.now();
  let timer: NodeJS.Timeout | undefined;

  const draw = (): void => {
    timer = undefined;
    const text = latest ? progressText(latest) : shown;
    if (text === shown) return;
    [shown, drawnAt] = [text, Date.now()];
    // Wrapping is off while the line is drawn, as a wrapped line could not be erased.
    stream.write(live ? `${eraseLine}\u001b[?7l${clipped(text, (stream.columns || 80) - 1)}\u001b[?7h` : `${text}\n`);
  };
  return {
    onProgress(progress) {
      latest = progress;
      const wait = drawnAt + (live ? redrawMs : logMs) - Date.now();
      if (wait > 0) timer ??= setTimeout(draw, wait).unref();
      else {
        clearTimeout(timer);
        draw();
      }
    },
    done() {
      clearTimeout(timer);
      if (live && shown) stream.write(eraseLine);
      [latest, shown, timer] = [undefined, '', undefined];
    },
  };
}
