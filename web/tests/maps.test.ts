// The page's WebAssembly module, without a browser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { Camera } from '../page/camera.ts';
import { Lab } from '../page/lab.ts';
import { nativeReplay, site } from './folders.ts';

const carFile = join(site, 'car.crumple');
const built = pathToFileURL(join(site, 'paint_lab.mjs')).href;
const { default: instantiate } = (await import(built)) as typeof import('../page/paint_lab.mjs');

async function openLab() {
    const lab = new Lab(await instantiate(), readFileSync(carFile));
    return { lab, camera: new Camera(lab.bounds), map: () => lab.texels([0, 0, lab.mapSize, lab.mapSize]) };
}

function nativeMap(gestures: string[]): Buffer {
    const folder = mkdtempSync(join(tmpdir(), 'crumple-'));
    try {
        execFileSync(nativeReplay, [carFile, join(folder, 'map')], { input: gestures.join('\n') });
        return readFileSync(join(folder, 'map'));
    } finally {
        rmSync(folder, { recursive: true });
    }
}

function countMarked(map: Uint8Array, channel: number): number {
    const clean = channel < 2 ? 128 : 0;
    return map.filter((byte, at) => at % 4 === channel && byte !== clean).length;
}

for (const seed of [1, 2]) {
    void test(`native and WebAssembly maps are byte-identical, seed ${String(seed)}`, async () => {
        let state = seed;
        const between = (low: number, high: number) => {
            state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
            return low + ((high - low) * state) / 2 ** 32;
        };
        const { lab, camera, map } = await openLab();
        const gestures: string[] = [];
        const perform = (verb: 'dent' | 'drag', x: number, y: number, amount: number) => {
            const ray = camera.ray(x, y);
            lab[verb](ray, amount);
            gestures.push([verb, ...ray.from, ...ray.direction, amount].join(' '));
        };
        for (let round = 0; round < 8; ++round) {
            camera.turn(between(-0.2, 0.2), between(-0.1, 0.1));
            perform('dent', between(-0.7, 0.7), between(-0.6, 0.1), 10 ** between(2, 5.3));
            const step_s = between(0.01, 0.15);
            for (let move = 0; move < 6; ++move) perform('drag', 0.25 * move - 0.6, between(-0.6, 0.1), move * step_s);
            lab.lift();
            gestures.push('lift');
        }

        const [web, native] = [map(), nativeMap(gestures)];
        for (const channel of [0, 1, 2, 3]) assert.ok(countMarked(web, channel) > 2000, `channel ${String(channel)}`);
        assert.equal(web.length, native.length);
        assert.equal(web.filter((byte, at) => byte !== native[at]).length, 0);
    });
}

void test('a faster drag scratches more, and its flakes come to rest on the floor', async () => {
    const { lab, camera, map } = await openLab();
    const wear = (duration_s: number) => {
        lab.reset();
        lab.drag(camera.ray(-0.4, -0.2), 0);
        const speed_mps = lab.drag(camera.ray(0.4, -0.2), duration_s);
        return { speed_mps, depth: map().reduce((total, byte, at) => total + (at % 4 === 3 ? byte : 0), 0) };
    };
    const [slow, fast] = [wear(0.5), wear(0.0625)];
    assert.ok(Math.abs(fast.speed_mps / slow.speed_mps - 8) < 1e-3);
    assert.ok(slow.depth > 0 && fast.depth > 2 * slow.depth, JSON.stringify([slow, fast]));

    let ticks = 0;
    while (lab.step(1 / 60)) assert.ok(++ticks < 600);
    const heights_m = lab.flakes().filter((_, at) => at % 16 === 1);
    assert.ok(heights_m.length > 0);
    for (const height_m of heights_m) assert.ok(Math.abs(height_m - lab.floor_m) < 0.02);
});

void test('misses and numbers that are not finite leave no mark', async () => {
    const { lab, camera } = await openLab();
    assert.equal(lab.dent(camera.ray(0.99, 0.99), 5000), false);
    assert.equal(lab.dent(camera.ray(NaN, 0), 5000), false);
    assert.equal(lab.dent(camera.ray(0, -0.2), NaN), false);
    assert.equal(lab.mapBytes(), 0);
});
