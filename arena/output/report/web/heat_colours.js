// From dark for a loss to light for a win: lightness alone carries the value.
const heatStops = [
  [38, 34, 94],
  [44, 86, 140],
  [58, 150, 150],
  [140, 205, 130],
  [250, 232, 110],
];

/** Red, green and blue for each whole percentage. */
const heatColours = Array.from({ length: 101 }, (_, hundredths) => {
  const stop = Math.min(3, Math.floor(hundredths / 25));
  const beyond = hundredths / 25 - stop;
  return heatStops[stop].map((from, channel) => Math.round(from + (heatStops[stop + 1][channel] - from) * beyond));
});

/** @type {(target: HTMLElement, share: number) => HTMLElement} */
function heated(target, share) {
  target.style.background = `rgb(${heatColours[percent(share)].join(' ')})`;
  target.style.color = share < 0.42 ? '#fff' : '#000';
  return target;
}

/**
 * The whole grid at one pixel a pairing.
 * @type {(meetings: Meetings, axes: number[][]) => HTMLCanvasElement}
 */
function heatOverview(meetings, axes) {
  const [rows, columns] = axes.map((axis) => {
    const count = Math.min(axis.length, 400);
    return Array.from({ length: count }, (_, place) => axis[Math.floor((place * axis.length) / count)]);
  });
  const image = new ImageData(columns.length, rows.length);
  rows.forEach((row, y) =>
    columns.forEach((column, x) => {
      const share = meetings.share(row, column);
      if (Number.isNaN(share)) return;
      image.data.set(heatColours[percent(share)], 4 * (y * columns.length + x));
      image.data[4 * (y * columns.length + x) + 3] = 255;
    }),
  );
  const canvas = element('canvas', {
    width: columns.length,
    height: rows.length,
    role: 'img',
    'aria-label': 'The whole field',
  });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}
