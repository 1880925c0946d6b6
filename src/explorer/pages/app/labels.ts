// Places labels so that none covers another. Whoever asks first gets the room.

import { FONT_SIZE } from "./dom";

const CELL = 4; // pixels

export class LabelSpace {
  private readonly columns: number;
  private readonly taken: Uint8Array;

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {
    this.columns = Math.floor(width / CELL) + 1;
    this.taken = new Uint8Array(this.columns * (Math.floor(height / CELL) + 1));
  }

  isFree(x: number, y: number): boolean {
    return this.taken[Math.floor(y / CELL) * this.columns + Math.floor(x / CELL)] === 0;
  }

  /** Takes the room for a label with this centre, if it is free and inside. */
  claim(x: number, y: number, width: number, height = FONT_SIZE): boolean {
    const [left, right] = [x - width / 2, x + width / 2];
    const [top, bottom] = [y - height / 2, y + height / 2];
    if (left < 0 || top < 0 || right > this.width || bottom > this.height) return false;
    const stretches: Uint8Array[] = [];
    for (let row = Math.floor(top / CELL); row * CELL < bottom; ++row) {
      const start = row * this.columns;
      const end = start + Math.ceil(right / CELL);
      const stretch = this.taken.subarray(start + Math.floor(left / CELL), end);
      if (stretch.includes(1)) return false;
      stretches.push(stretch);
    }
    for (const stretch of stretches) stretch.fill(1);
    return true;
  }
}
