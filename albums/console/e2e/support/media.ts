// Generated pictures, video and sound, so that the repository holds no media files.
import type { Browser } from "playwright-core";

const PALETTES = [
  ["#ffd9a8", "#fff6e0", "#f0997a", "#b8607a", "#5e3a6e"],
  ["#bfe3f5", "#ffffff", "#86bdd0", "#478da6", "#1f566e"],
  ["#e4f1cf", "#fffbe0", "#9cc9a0", "#559a7c", "#255f55"],
  ["#2c3468", "#f6efd0", "#4a5296", "#303873", "#1a1f48"],
  ["#fde6c4", "#ffb066", "#e9b877", "#cf8a4f", "#9a5636"],
  ["#f7d6e3", "#fff4f0", "#c7a6dc", "#8f7cc4", "#514b94"],
];

function landscape(seed: number): string {
  const [sky, sun, ...ridges] = PALETTES[seed % PALETTES.length] ?? [];
  const hills = ridges.map((colour, depth) => {
    const points = Array.from({ length: 161 }, (_, i) => {
      const wave =
        Math.sin(i / (14 + depth * 7) + seed * 2.3 + depth * 2) + Math.sin(i / 7 + seed + depth) / 4;
      return `${i * 5},${300 + depth * 85 + wave * 42}`;
    });
    return `<polygon fill="${colour}" points="0,600 ${points.join(" ")} 800,600"/>`;
  });
  const disc = `<circle cx="${180 + ((seed * 197) % 440)}" cy="205" r="54" fill="${sun}"/>`;
  return `<svg width="800" height="600"><rect width="800" height="600" fill="${sky}"/>${disc}${hills.join("")}</svg>`;
}

/** Draws `count` different PNG pictures, 800 pixels wide. The result picks one by number. */
export async function drawPictures(browser: Browser, count: number): Promise<(n: number) => Buffer> {
  const page = await browser.newPage();
  const pictures: Buffer[] = [];
  for (let seed = 0; seed < count; seed++) {
    await page.setContent(landscape(seed));
    pictures.push(await page.locator("svg").screenshot());
  }
  await page.close();
  return (n) => pictures[n % count] as Buffer;
}

/** A short WebM video. */
export async function recordVideo(browser: Browser): Promise<Buffer> {
  const page = await browser.newPage();
  const bytes = await page.evaluate(async () => {
    const canvas = document.body.appendChild(document.createElement("canvas"));
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("No canvas to draw on");
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm;codecs=vp8" });
    const chunks: Blob[] = [];
    recorder.addEventListener("dataavailable", ({ data }) => data.size > 0 && chunks.push(data));
    recorder.start(100);
    for (let frame = 0; chunks.length < 5; frame++) {
      pen.fillStyle = `hsl(${180 + frame} 50% 50%)`;
      pen.fillRect(0, 0, canvas.width, canvas.height);
      await new Promise(requestAnimationFrame);
    }
    await new Promise((stopped) => {
      recorder.addEventListener("stop", stopped);
      recorder.stop();
    });
    return [...new Uint8Array(await new Blob(chunks).arrayBuffer())];
  });
  await page.close();
  return Buffer.from(bytes);
}

/** One second of silence, as 8-bit mono WAV. */
export function silence(): Buffer {
  const rate = 8_000;
  const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
  const chunk = (name: string, ...parts: Buffer[]) => {
    const body = Buffer.concat(parts);
    return Buffer.concat([Buffer.from(name), u32(body.length), body]);
  };
  const format = chunk("fmt ", Buffer.of(1, 0, 1, 0), u32(rate), u32(rate), Buffer.of(1, 0, 8, 0));
  return chunk("RIFF", Buffer.from("WAVE"), format, chunk("data", Buffer.alloc(rate, 128)));
}

/** A JPEG of 12 megapixels and about 4 MB, as a phone takes it: detail at every scale, and noise. */
export async function takePhoto(browser: Browser): Promise<Buffer> {
  const page = await browser.newPage();
  const url = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 4000, height: 3000 });
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("No canvas to draw on");
    for (let side = 1024; side >= 4; side /= 2) {
      for (let left = 3e6 / side ** 2; left > 0; left--) {
        pen.fillStyle = `hsl(${Math.random() * 360} 40% ${Math.random() * 100}% / 50%)`;
        pen.fillRect(Math.random() * 4000, Math.random() * 3000, side, side);
      }
    }
    let quality = 0.98;
    while (canvas.toDataURL("image/jpeg", quality).length > 5.6e6) quality -= 0.01;
    return canvas.toDataURL("image/jpeg", quality);
  });
  await page.close();
  return Buffer.from(url.split(",")[1] ?? "", "base64");
}
