// Exports a crash with the tool, and plays it in three.js.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { startBrowser } from './browser.ts';
import { crumple, root } from './folders.ts';
import type { Seen } from './player/player.ts';

// The frames are left here, to be looked at.
const folder = join(root, 'build/animation');
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
const player = join(import.meta.dirname, 'player');
cpSync(join(player, 'index.html'), join(folder, 'index.html'));
writeFileSync(join(folder, 'player.js'), stripTypeScriptTypes(readFileSync(join(player, 'player.ts'), 'utf8')));
for (const path of ['build', 'examples/jsm/loaders/GLTFLoader.js', 'examples/jsm/utils']) {
    cpSync(join(root, 'web/node_modules/three', path), join(folder, 'three', path), { recursive: true });
}

const browser = await startBrowser(folder);
after(() => browser.stop());

void test('an exported crash plays in three.js', async () => {
    const crash = ['crash', 'sedan', '--test', 'wall', '--speed', '110', '--no-images', '--animation', '--out', folder];
    execFileSync(crumple, crash);
    execFileSync(join(root, 'scripts/validate-gltf'), [join(folder, 'animation.glb')]);

    const { page, faults } = await browser.newPage({ viewport: { width: 480, height: 270 } });
    const failed = page.waitForEvent('pageerror', { timeout: 0 });
    await page.goto(browser.address);
    await Promise.race([page.waitForFunction(() => globalThis.player), failed]);
    assert.deepEqual(faults, []);
    const duration_s = await page.evaluate(() => globalThis.player?.duration_s ?? 0);
    assert.ok(duration_s > 1);

    const pictures = new Set<string>();
    async function playTo(time_s: number): Promise<Seen> {
        const seen = await page.evaluate((to_s) => globalThis.player?.playTo(to_s), time_s);
        assert.ok(seen);
        pictures.add((await page.screenshot({ path: join(folder, `${time_s.toFixed(2)}.png`) })).toString('base64'));
        return seen;
    }
    const start = await playTo(0);
    let during = start;
    // A tick and a half at a time, so that half of these fall between keys.
    for (let step = 1; during.length_m > start.length_m - 0.05; ++step) {
        assert.ok(step < 20, 'the car meets the wall');
        during = await playTo(0.025 * step);
    }
    const end = await playTo(duration_s);

    assert.deepEqual([start.hidden, start.parts_off], [[], []]);
    assert.ok((during.position[2] ?? 0) > (start.position[2] ?? 0) + 0.3, 'the car moves');
    assert.notDeepEqual(during.wheel_turn, start.wheel_turn);
    assert.ok(end.length_m < during.length_m - 0.1 && end.length_m < start.length_m - 0.6, 'it crumples by degrees');
    assert.ok(end.hidden.length > 0, 'glass goes');
    assert.ok(end.parts_off.length > 0, 'parts leave their seats');
    assert.ok(pictures.size >= 3, 'the picture changes');
    assert.deepEqual(faults, []);
});
