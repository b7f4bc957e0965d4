import type { Weight } from '../tree.ts';
import { weightOfGrid } from '../weight.ts';

const filledCell = /<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>]*(?<!\/)>/g;

/** The weight of a worksheet's XML. The reader fills in every blank up to the last row and column that hold a value. */
export function weightOfSheet(xml: string): Weight {
  let [rows, columns] = [0, 0];
  for (const [, letters = '', row = 0] of xml.matchAll(filledCell)) {
    let column = 0;
    for (const letter of letters) column = column * 26 + letter.charCodeAt(0) - 64;
    [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, column)];
  }
  const { kept, passing } = weightOfGrid(rows, columns);
  return { kept: kept + rows * columns, passing: passing + rows * columns * 16 };
}
