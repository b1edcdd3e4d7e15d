// Serves the built page or another folder, and opens it in headless Chromium.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';

import { root, site } from './folders.ts';

function findChromium(): string {
    const folders = (process.env.PATH ?? '').split(delimiter);
    const names = ['chromium', 'chromium-browser', 'google-chrome'];
    const found = process.env.CHROMIUM ?? names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
    if (!found) throw new Error('Install Chromium, or name it in CHROMIUM.');
    return found;
}

export async function startBrowser(folder = site) {
    const browser = await chromium.launch({
        executablePath: findChromium(),
        chromiumSandbox: process.getuid?.() !== 0,
        args: ['--enable-unsafe-swiftshader', '--disable-quic', '--disable-background-networking'],
    });
    const server = spawn(process.execPath, [join(root, 'web/serve.ts'), folder, '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
    const first = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const address = /http:\S+/.exec(String(first.value))?.[0] ?? '';
    return {
        address,
        async newPage(options: BrowserContextOptions) {
            const page = await browser.newPage(options);
            page.setDefaultTimeout(120_000);
            const faults: string[] = [];
            page.on('pageerror', (fault) => faults.push(fault.message));
            page.on('console', (message) => {
                if (message.type() === 'error' || /GL_INVALID|INVALID_/.test(message.text())) faults.push(message.text());
            });
            return { page, faults };
        },
        async stop() {
            server.kill();
            await browser.close();
        },
    };
}

/** Waits until the page has drawn its last frame. */
export async function settle(page: Page): Promise<void> {
    await page.locator('canvas[aria-busy=false], #fault:not([hidden])').waitFor();
}

/** The mean red, green and blue in a box of the screen, as the user sees it, and the picture of that box. */
export async function look(page: Page, x: number, y: number, reach: number) {
    await settle(page);
    const png = await page.screenshot({ clip: { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach } });
    const picture = png.toString('base64');
    const [red = 0, green = 0, blue = 0] = await page.evaluate(async (encoded) => {
        const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${encoded}`)).blob());
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
        if (!context) return [];
        context.drawImage(image, 0, 0);
        const { data } = context.getImageData(0, 0, image.width, image.height);
        const total = (channel: number) => data.reduce((sum, byte, at) => sum + (at % 4 === channel ? byte : 0), 0);
        return [0, 1, 2].map((channel) => total(channel) / (data.length / 4));
    }, picture);
    return { red, green, blue, picture };
}
