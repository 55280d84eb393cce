// Pictures of the kinds that the browser can decode, and the game cannot.

/** An iPhone makes no larger canvas. */
const mostPixels = 4096 * 4096;

async function isPngOrJpeg(file) {
  const start = String.fromCharCode(...new Uint8Array(await file.slice(0, 4).arrayBuffer()));
  return start === "\x89PNG" || start.startsWith("\xFF\xD8\xFF");
}

/** Such a picture as a PNG. Any other file is left for the game to read, or to explain. */
export async function readableByTheGame(file) {
  const picture = (await isPngOrJpeg(file)) ? null : await createImageBitmap(file).catch(() => null);
  if (!picture) return file;
  const scale = Math.min(1, Math.sqrt(mostPixels / (picture.width * picture.height)));
  const [width, height] = [picture.width, picture.height].map((side) => Math.max(1, Math.floor(scale * side)));
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d").drawImage(picture, 0, 0, width, height);
  picture.close();
  return canvas.convertToBlob({ type: "image/png" });
}
