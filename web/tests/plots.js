// Ways to look at the chart's panels.

import { eventually, expectTexts, open, region, tooltip } from './harness.js';

export const openApp = (page, parameters = {}) =>
  open(page, 'chart', { benchmark: 'App', toolchain: 'dexlab-d8', ...parameters });

export const expectPanels = (page, titles) => expectTexts(page.locator('.panel h2'), titles);
export const expectLegend = (page, names) =>
  expectTexts(page.locator('.panel').first().locator('.legend > span'), names);
export const expectLabels = (page, panel, texts) =>
  expectTexts(region(page, panel).locator('.plot-label'), texts);

/** The position in the window of one of `count` columns, halfway up. */
export async function columnAt(page, panel, column, count) {
  let box;
  // A panel that is being replaced has no box.
  while (!box) box = await region(page, panel).locator('.u-over').boundingBox();
  return [box.x + (box.width * (column + 0.5)) / count, box.y + box.height / 2];
}

/** Points at a column until its tooltip has the `expected` entries. */
export function expectTooltip(page, panel, column, count, expected) {
  return eventually(async () => {
    await page.mouse.move(...(await columnAt(page, panel, column, count)));
    const shown = await tooltip(page);
    return Object.fromEntries(Object.keys(expected).map((key) => [key, shown[key]]));
  }, expected);
}

/** The indices of the first and last column. */
export function expectRange(page, expected) {
  return eventually(async () => {
    const ends = [];
    for (const key of ['Home', 'End']) {
      await page.locator('.plot').first().press(key);
      ends.push(Number((await tooltip(page)).Index));
    }
    return ends;
  }, expected);
}

/** For each column of pixels between two columns of commits, how many are mainly of one channel. */
export async function inkBetween(page, panel, channel, from, to, count) {
  const [left] = await columnAt(page, panel, from, count);
  const [right] = await columnAt(page, panel, to, count);
  return region(page, panel)
    .locator('canvas')
    .evaluate(
      (canvas, { left, right, channel }) => {
        const width = Math.round(right - left);
        const start = Math.round(left - canvas.getBoundingClientRect().left);
        const { data } = canvas.getContext('2d').getImageData(start, 0, width, canvas.height);
        const counts = Array(width).fill(0);
        for (let i = 0; i < data.length; i += 4) {
          const [red, blue] = [data[i], data[i + 2]];
          const lead = channel === 'red' ? red - blue : blue - red;
          if (lead > 100 && data[i + 3] > 50) counts[(i / 4) % width] += 1;
        }
        return counts;
      },
      { left, right, channel },
    );
}
