const browserGlobal =
  /\b(window|document|navigator|localStorage|sessionStorage|location|self|Image|Audio|HTML\w+|requestAnimationFrame) is not defined/;

// The transpiler turns an imported name into a field of `_module`, and a missing one is then undefined.
const missingExport = /\b_\w+\.(\w+)\)? is not (?:a function|a constructor|iterable)/;

/** The fix for an error that games often throw when a harness first drives them. */
export function adviceOn(error: string): string | undefined {
  const global = browserGlobal.exec(error)?.[1];
  if (global) {
    return `The game runs in Node, with no browser. Import only its rules, or set globalThis.${global} in a file that the harness imports first.`;
  }
  const name = missingExport.exec(error)?.[1];
  return name && `If "${name}" is imported, check that its file exports it.`;
}
