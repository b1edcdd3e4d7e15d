// Drives the built page as a user would, and judges it by what is on the screen.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';

import { look, settle, startBrowser } from './browser.ts';

const browser = await startBrowser();
after(() => browser.stop());

async function open(options: Parameters<typeof browser.newPage>[0]) {
    const { page, faults } = await browser.newPage(options);
    await page.goto(browser.address);
    await settle(page);
    assert.equal(await page.locator('#fault').textContent(), '');
    const box = await page.locator('canvas').boundingBox();
    assert.ok(box);
    // On the door's lower panel.
    return { page, faults, x: Math.round(box.width / 2), y: Math.round(0.6 * box.height) };
}

const status = async (page: Page) => (await page.getByRole('status').first().textContent()) ?? '';
const show = (page: Page, view: string) => page.getByRole('radio', { name: view, exact: true }).check();

void test('with a mouse: dent, scratch, each view, colour, turn and reset', async () => {
    const { page, faults, x, y } = await open({ viewport: { width: 800, height: 460 } });
    const atDent = () => look(page, x - 70, y, 20);
    const atScratch = () => look(page, x + 70, y, 12);
    const clean = await atDent();
    assert.ok(clean.red > 1.5 * clean.blue, 'the door is red');
    await show(page, 'Tilt');
    const flat = await atDent();
    await show(page, 'Scuff');
    const unscuffed = await atScratch();

    await page.getByRole('slider').fill('3.7');
    await page.mouse.click(x - 70, y);
    assert.match(await status(page), /^Dent of 5 kJ/);
    await page.mouse.move(x + 30, y);
    await page.mouse.down();
    await page.mouse.move(x + 110, y, { steps: 2 });
    await page.mouse.up();
    assert.match(await status(page), /^Scratch at \d/);

    assert.ok((await atScratch()).green > unscuffed.green + 1);
    await show(page, 'Scratch');
    assert.ok((await atScratch()).green > unscuffed.green + 1);
    await show(page, 'Tilt');
    assert.notEqual((await atDent()).picture, flat.picture);
    await show(page, 'Paint');
    assert.notEqual((await atDent()).picture, clean.picture);
    await page.getByRole('button', { name: 'Reset' }).click();
    assert.equal((await atDent()).picture, clean.picture);

    await show(page, 'Blue');
    const blue = await atDent();
    assert.ok(blue.blue > 1.5 * blue.red, 'the door is blue');
    await page.mouse.move(30, y);
    await page.mouse.down();
    await page.mouse.move(120, y);
    await page.mouse.up();
    assert.notEqual((await atDent()).picture, blue.picture);
    assert.equal(await status(page), 'Fresh paint');
    assert.deepEqual(faults, []);
    await page.close();
});

void test('with fingers on a phone: tap, swipe and pinch', async () => {
    const { page, faults, x, y } = await open({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const screen = await page.context().newCDPSession(page);
    // Each step gives the x of every finger, and lasts 25 ms however slowly the test runs.
    async function touch(...steps: number[][]) {
        const start_s = Date.now() / 1000;
        for (const [at, fingers] of [...steps, []].entries()) {
            await screen.send('Input.dispatchTouchEvent', {
                type: at === 0 ? 'touchStart' : fingers.length > 0 ? 'touchMove' : 'touchEnd',
                touchPoints: fingers.map((finger, id) => ({ x: finger, y, id })),
                timestamp: start_s + 0.025 * at,
            });
        }
        return look(page, x, y, 30);
    }

    const clean = await look(page, x, y, 30);
    const zoomed = await touch([x - 40, x + 40], [x - 45, x + 45], [x - 60, x + 60]);
    assert.notEqual(zoomed.picture, clean.picture);
    assert.equal(await status(page), 'Fresh paint');

    const dented = await touch([x]);
    assert.match(await status(page), /^Dent of 10 kJ/);
    assert.notEqual(dented.picture, zoomed.picture);

    const speed_mps = async () => Number(/^Scratch at (\S+) m\/s/.exec(await status(page))?.[1]);
    const scratched = await touch([x - 40], [x], [x + 40]);
    const slow_mps = await speed_mps();
    assert.notEqual(scratched.picture, dented.picture);
    await touch([x - 120], [x], [x + 120]);
    assert.ok(Math.abs((await speed_mps()) / slow_mps - 3) < 0.6, await status(page));
    assert.deepEqual(faults, []);
    await page.close();
});

void test('a missing or damaged car gets a message', async () => {
    const { page } = await browser.newPage({ viewport: { width: 400, height: 400 } });
    for (const [reply, words] of [
        [{ status: 404 }, /car\.crumple could not be loaded/],
        [{ body: 'not a car' }, /car\.crumple/],
    ] as const) {
        await page.route('**/car.crumple', (route) => route.fulfill(reply));
        await page.goto(browser.address);
        await settle(page);
        assert.match((await page.getByRole('alert').textContent()) ?? '', words);
    }
    await page.close();
});

void test('the server gives out only the site', async () => {
    assert.match(browser.address, /^http:\/\/127\.0\.0\.1:/);
    assert.equal((await fetch(`${browser.address}..%2f..%2fweb/page/index.html`)).status, 404);
});
