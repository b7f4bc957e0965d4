/** "a, b and c", or "a, b and 3 more" past the limit. */
export function listed(items: readonly string[], limit = Infinity): string {
  const shown = items.length > limit ? [...items.slice(0, limit), `${items.length - limit} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** The first of many names, and a count of the rest. A whole list has no "and". */
export function someOf(names: readonly string[], most = 10): string {
  return names.length > most ? listed(names, most) : names.join(', ');
}
