// Cropping, scaling and turning a picture, for pictures.py.

/** Give a JPEG, or no bytes if the browser cannot read the picture. It decodes it upright and in sRGB. */
export async function draw({ content, crop, turn, side, quality }) {
  const image = await createImageBitmap(new Blob([content])).catch(() => undefined);
  if (!image) return new Uint8Array();
  const [left = 0, top = 0, right = 0, bottom = 0] = crop;
  const part = [(1 - left - right) * image.width, (1 - top - bottom) * image.height];
  const [width, height] = part.map((length) => Math.max(1, Math.round((length * side) / Math.max(side, ...part))));

  const canvas = turn % 180 ? new OffscreenCanvas(height, width) : new OffscreenCanvas(width, height);
  const context = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.translate(canvas.width / 2, canvas.height / 2);
  context.rotate((turn * Math.PI) / 180);
  context.drawImage(image, left * image.width, top * image.height, ...part, -width / 2, -height / 2, width, height);
  image.close();
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
  return new Uint8Array(await jpeg.arrayBuffer());
}
